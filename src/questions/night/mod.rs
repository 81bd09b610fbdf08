//! The questions of The Night Before the Battle and of Digging for Victory.

pub use leaders::Staff;

questions! {
    leaders::Leaders,
    activities::Activities,
    build::Build,
}

const TOPIC: &str = "Leaders and fieldworks";
