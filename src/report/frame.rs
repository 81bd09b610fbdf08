//! The rows as a polars frame, and as Parquet. polars cannot be built for a browser, so nothing else needs it.

use std::convert::Infallible;

use itertools::Itertools;
use polars::prelude::{Column, DataFrame, ParquetWriter, PolarsError};

use super::cases::Cases;
use super::tidy::{Cell, ColumnType, Table};
use crate::error::{Error, Result};

impl From<PolarsError> for Error {
    fn from(error: PolarsError) -> Self {
        Self::failed(format!("could not build the table of results: {error}"))
    }
}

/// The cells of one column.
enum Values<'a> {
    Whole(Vec<Option<i64>>),
    Decimal(Vec<Option<f64>>),
    Text(Vec<Option<&'a str>>),
}

impl<'a> Values<'a> {
    fn new(holds: ColumnType) -> Self {
        match holds {
            ColumnType::Whole => Self::Whole(Vec::new()),
            ColumnType::Decimal => Self::Decimal(Vec::new()),
            ColumnType::Text => Self::Text(Vec::new()),
        }
    }

    fn push(&mut self, cell: Cell<'a>) {
        match self {
            Self::Whole(values) => values.push(if let Cell::Whole(whole) = cell { Some(whole) } else { None }),
            Self::Decimal(values) => values.push(if let Cell::Decimal(decimal) = cell { Some(decimal) } else { None }),
            Self::Text(values) => values.push(if let Cell::Text(text) = cell { Some(text) } else { None }),
        }
    }

    fn into_column(self, name: &str) -> Column {
        match self {
            Self::Whole(values) => Column::new(name.into(), values),
            Self::Decimal(values) => Column::new(name.into(), values),
            Self::Text(values) => Column::new(name.into(), values),
        }
    }
}

pub fn frame(cases: &Cases) -> Result<DataFrame> {
    let table = Table::new(cases);
    let columns = table.columns();
    let mut values = columns.iter().map(|column| Values::new(column.holds)).collect_vec();
    let mut height = 0;
    let Ok(()) = table.each_row::<Infallible>(|cells| {
        values.iter_mut().zip(cells).for_each(|(column, &cell)| column.push(cell));
        height += 1;
        Ok(())
    });
    let filled = values.into_iter().zip(&columns).map(|(values, column)| values.into_column(column.name));
    Ok(DataFrame::new(height, filled.collect())?)
}

pub fn parquet(cases: &Cases) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    ParquetWriter::new(&mut bytes).finish(&mut frame(cases)?)?;
    Ok(bytes)
}
