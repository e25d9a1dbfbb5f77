//! Reading and writing boards and problems.
