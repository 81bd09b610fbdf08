import type { JSX } from "preact";
import type { Table } from "../crate/types";

export function TableView({ table }: { table: Table }): JSX.Element {
  const align = (column: number): string | undefined => (table.isNumeric[column] ? "figure" : undefined);
  const row = ([label, ...cells]: string[], index: number): JSX.Element => (
    <tr key={index}>
      <th scope="row">{label}</th>
      {cells.map((cell, column) => (
        <td key={column} class={align(column + 1)}>
          {cell}
        </td>
      ))}
    </tr>
  );
  return (
    <div class="table">
      {table.title && <h3>{table.title}</h3>}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll a wide table. */}
      <div class="scroll" tabIndex={0}>
        <table aria-label={table.title || undefined}>
          <thead>
            <tr>
              {table.header.map((name, column) => (
                <th key={column} scope="col" class={align(column)}>
                  {name || <span class="unseen">item</span>}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>{table.rows.map(row)}</tbody>
        </table>
      </div>
      {table.rowsLeftOut > 0 && <p class="faint">The CSV has {table.rowsLeftOut.toLocaleString()} more rows.</p>}
    </div>
  );
}
