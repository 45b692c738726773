//! Rectangular grids with four-way movement. Rows and columns count from 0.

use std::ops::{Index, IndexMut};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    pub row: usize,
    pub col: usize,
}

impl Cell {
    pub const fn new(row: usize, col: usize) -> Self {
        Self { row, col }
    }

    /// The Manhattan distance.
    pub fn distance(self, other: Self) -> usize {
        self.row.abs_diff(other.row) + self.col.abs_diff(other.col)
    }

    pub fn transposed(self) -> Self {
        Self::new(self.col, self.row)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Up,
    Down,
    Left,
    Right,
}

impl Direction {
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];
}

/// The size of a grid, without its content.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    pub rows: usize,
    pub cols: usize,
}

impl Shape {
    pub const fn new(rows: usize, cols: usize) -> Self {
        Self { rows, cols }
    }

    pub fn area(self) -> usize {
        self.rows * self.cols
    }

    pub fn transposed(self) -> Self {
        Self::new(self.cols, self.rows)
    }

    pub fn contains(self, cell: Cell) -> bool {
        cell.row < self.rows && cell.col < self.cols
    }

    /// Every cell, in reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.rows).flat_map(move |row| (0..self.cols).map(move |col| Cell::new(row, col)))
    }

    /// The next cell in `direction`, or `None` at the edge of the grid.
    #[inline]
    pub fn step(self, cell: Cell, direction: Direction) -> Option<Cell> {
        let next = match direction {
            Direction::Up => Cell::new(cell.row.wrapping_sub(1), cell.col),
            Direction::Down => Cell::new(cell.row + 1, cell.col),
            Direction::Left => Cell::new(cell.row, cell.col.wrapping_sub(1)),
            Direction::Right => Cell::new(cell.row, cell.col + 1),
        };
        self.contains(next).then_some(next)
    }

    #[inline]
    pub fn neighbours(self, cell: Cell) -> impl Iterator<Item = Cell> {
        Direction::ALL
            .iter()
            .filter_map(move |&direction| self.step(cell, direction))
    }
}

/// A value for each cell of a shape, stored row by row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Grid<T> {
    shape: Shape,
    values: Vec<T>,
}

impl<T> Grid<T> {
    pub fn filled(shape: Shape, value: T) -> Self
    where
        T: Clone,
    {
        Self::from_values(shape, vec![value; shape.area()])
    }

    pub fn from_fn(shape: Shape, value_at: impl FnMut(Cell) -> T) -> Self {
        let mut values = Vec::with_capacity(shape.area());
        values.extend(shape.cells().map(value_at));
        Self::from_values(shape, values)
    }

    /// Takes one value for each cell, in reading order.
    pub fn from_values(shape: Shape, values: Vec<T>) -> Self {
        assert_eq!(values.len(), shape.area());
        Self { shape, values }
    }

    pub fn shape(&self) -> Shape {
        self.shape
    }

    pub fn values(&self) -> &[T] {
        &self.values
    }

    pub fn into_values(self) -> Vec<T> {
        self.values
    }

    pub fn row(&self, row: usize) -> &[T] {
        &self.values[row * self.shape.cols..][..self.shape.cols]
    }

    pub fn row_mut(&mut self, row: usize) -> &mut [T] {
        &mut self.values[row * self.shape.cols..][..self.shape.cols]
    }
}

impl<T> Index<Cell> for Grid<T> {
    type Output = T;

    #[inline]
    fn index(&self, cell: Cell) -> &T {
        debug_assert!(self.shape.contains(cell));
        &self.values[cell.row * self.shape.cols + cell.col]
    }
}

impl<T> IndexMut<Cell> for Grid<T> {
    #[inline]
    fn index_mut(&mut self, cell: Cell) -> &mut T {
        debug_assert!(self.shape.contains(cell));
        &mut self.values[cell.row * self.shape.cols + cell.col]
    }
}
