//! The steps of a search, played on a board in the terminal.
//!
//! ```text
//!    0 1 2 3
//!  0 ♛!·   ·
//!  1 · ╲ ♛
//!  2   · × ·
//!  3 ·   ·
//! step 7, 0 found: (2, 2) is attacked by (0, 0)
//! ```

use std::cmp::Ordering;
use std::time::Duration;
use std::{io, thread};

use console::{Style, Term};
use queens::{Square, Step};

use crate::outcome::Failure;
use crate::terminal::has_colors;

/// A solution stays on the screen for this many delays.
const SOLUTION_DELAYS: u32 = 8;
/// The width of a row's label and the space after it. A square is two wide.
const MARGIN: usize = 3;

// Of the 256 colours that most terminals have. Each pair is for a light and a dark square.
const INK: u8 = 16;
const WOOD: [u8; 2] = [223, 137];
const RED: [u8; 2] = [217, 167];
const GREEN: [u8; 2] = [157, 71];

/// Draws each step over the one before. The last solution, if there is one, stays on the screen.
pub fn play(
    terminal: &Term,
    size: usize,
    steps: impl Iterator<Item = Step>,
    delay: Duration,
) -> Result<(), Failure> {
    let (height, width) = terminal.size();
    let height = usize::from(height);
    let width = usize::from(width);
    // Below the board are the caption and the cursor.
    let largest = height.saturating_sub(2).min(width.saturating_sub(MARGIN) / 2);
    if size > largest {
        return Err(Failure::new(format_args!(
            "this terminal has room for a board of size {largest}, so enlarge it or leave out --animate"
        )));
    }
    let mut scene = Scene { size, has_colors: has_colors(&io::stdout()), ..Scene::default() };
    let mut steps = steps.peekable();
    while let Some(step) = steps.next() {
        if scene.steps == 0 {
            terminal.write_line(&scene.column_labels())?;
        } else {
            terminal.move_cursor_up(size + 1)?;
        }
        scene.apply(&step);
        let is_last = steps.peek().is_none();
        let shown = scene.last_solution.as_ref().filter(|_| is_last).unwrap_or(&step);
        for row in 0..size {
            terminal.write_line(&scene.row(row, shown))?;
        }
        terminal.clear_line()?;
        terminal.write_line(&console::truncate_str(&scene.caption(shown, is_last), width, "…"))?;
        terminal.flush()?;
        thread::sleep(match step {
            _ if is_last => Duration::ZERO,
            Step::Solution { .. } => delay * SOLUTION_DELAYS,
            _ => delay,
        });
    }
    Ok(())
}

/// The board, as the steps so far have left it.
#[derive(Default)]
struct Scene {
    size: usize,
    has_colors: bool,
    /// The queens that are placed, from the top row down.
    queens: Vec<Square>,
    steps: u64,
    solutions: u64,
    last_solution: Option<Step>,
}

impl Scene {
    fn apply(&mut self, step: &Step) {
        self.steps += 1;
        match *step {
            Step::Place { square, .. } => self.queens.push(square),
            Step::TakeBack { square, .. } => self.queens.truncate(square.row),
            Step::Solution { .. } => {
                self.solutions += 1;
                self.last_solution = Some(step.clone());
            }
            _ => {}
        }
    }

    /// A square has room for only the last digit of its column.
    fn column_labels(&self) -> String {
        let digits = (0..self.size).map(|column| format!("{} ", column % 10));
        " ".repeat(MARGIN) + &digits.collect::<String>()
    }

    fn row(&self, row: usize, step: &Step) -> String {
        let squares = (0..self.size).map(|column| self.paint(Square { row, column }, step));
        format!("{row:>2} {}", squares.collect::<String>())
    }

    fn paint(&self, here: Square, step: &Step) -> String {
        let shade = (here.row + here.column) % 2;
        match self.mark(here, step) {
            (mark, colors) if self.has_colors => {
                let style = Style::new().color256(INK).on_color256(colors[shade]);
                style.force_styling(true).apply_to(mark.unwrap_or("  ")).to_string()
            }
            (mark, _) => mark.unwrap_or(["  ", "· "][shade]).to_owned(),
        }
    }

    /// What stands on a square, and its colours. The marks can be told apart without colours.
    fn mark(&self, here: Square, step: &Step) -> (Option<&'static str>, [u8; 2]) {
        match *step {
            Step::Solution { ref placement, .. } if placement[here.row] == here.column => {
                (Some("♛ "), GREEN)
            }
            Step::Conflict { square, .. } if square == here => (Some("× "), RED),
            Step::Conflict { attacker, .. } if attacker == here => (Some("♛!"), RED),
            Step::Conflict { square, attacker, .. } if is_between(here, attacker, square) => {
                let stroke = match attacker.column.cmp(&square.column) {
                    Ordering::Less => "╲ ",
                    Ordering::Equal => "│ ",
                    Ordering::Greater => "╱ ",
                };
                (Some(stroke), RED)
            }
            _ => ((self.queens.get(here.row) == Some(&here)).then_some("♛ "), WOOD),
        }
    }

    fn caption(&self, step: &Step, is_last: bool) -> String {
        let Self { steps, solutions, .. } = self;
        match step {
            Step::Solution { .. } if is_last => format!("{steps} steps, {solutions} found: {step}"),
            _ if is_last => format!("{steps} steps: no solution"),
            // The line of attack is drawn on the board. Its name would not fit in 80 columns.
            Step::Conflict { square, attacker, .. } => {
                format!("step {steps}, {solutions} found: {square} is attacked by {attacker}")
            }
            _ => format!("step {steps}, {solutions} found: {step}"),
        }
    }
}

/// Whether `here` lies on the way from `top` down to `bottom`, which share a line.
fn is_between(here: Square, top: Square, bottom: Square) -> bool {
    let left = top.column.min(bottom.column);
    let right = top.column.max(bottom.column);
    (top.row + 1..bottom.row).contains(&here.row)
        && (left..=right).contains(&here.column)
        && here.attacks(top)
        && here.attacks(bottom)
}
