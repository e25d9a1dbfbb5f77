//! Batches: a file of problems, one a line, and a file of answers to them.

use std::io::Read;

use super::read::{BoardReader, Verdict, only_board, read_problems};
use crate::error::Error;
use crate::problem::Problem;

impl Problem {
    /// Reads a file of JSON problems, one a line. A file in any other form is a batch of one.
    ///
    /// ```
    /// let batch = queens::Problem::read_batch(&b"{\"size\":4}\n{\"size\":5}\n"[..])?;
    /// assert!(batch.iter().map(|problem| problem.count()).eq([2, 10]));
    /// # Ok::<(), queens::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`read`](Self::read).
    pub fn read_batch(input: impl Read) -> Result<Vec<Self>, Error> {
        read_problems(input, None, usize::MAX)
    }
}

impl<R: Read> BoardReader<R> {
    /// Grades line i against problem i, and gives exactly one verdict for each problem.
    ///
    /// Each line is read by itself. If it does not hold exactly one board, its verdict is
    /// [`Error::Unreadable`]. If it does, the verdict is that of [`Problem::check`].
    ///
    /// ```
    /// use queens::{BoardReader, Problem};
    ///
    /// let batch = [Problem::new(4)?, Problem::new(3)?];
    /// let verdicts = BoardReader::new(&b"1 3 0 2\n# no solution\n"[..]).grade(&batch)?;
    /// assert!(verdicts[0].board.is_ok() && verdicts[1].board.is_err());
    /// # Ok::<(), queens::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the input fails, is binary or has a line past the limit, or if the lines are more or
    /// fewer than the problems. Blank lines after the last answer do not count.
    pub fn grade(mut self, batch: &[Problem]) -> Result<Vec<Verdict>, Error> {
        let mismatch = |line, found: &str| {
            let reason = format!(
                "expected {} lines, with one answer on each as in --format list, found {found}",
                batch.len()
            );
            Error::Unreadable { line, column: 1, reason }
        };
        let form = self.form();
        let mut verdicts = Vec::new();
        for (line, problem) in (1..).zip(batch) {
            let too_few = || mismatch(line, &verdicts.len().to_string());
            let answer = self.next_line()?.ok_or_else(too_few)?.as_bytes();
            let reader = form.map_or_else(
                || BoardReader::new(answer),
                |form| BoardReader::with_form(answer, form),
            );
            let board = match only_board(reader) {
                Ok(board) => problem.check(&board).map(|()| board),
                Err(Error::Unreadable { column, reason, .. }) => {
                    Err(Error::Unreadable { line, column, reason })
                }
                Err(reason) => Err(reason),
            };
            verdicts.push(Verdict { line, board });
        }
        let mut line = batch.len() as u64;
        while let Some(text) = self.next_line()? {
            line += 1;
            if !text.trim().is_empty() {
                return Err(mismatch(line, "more"));
            }
        }
        Ok(verdicts)
    }
}
