//! Growth by small steps, for the lists that hold something for each collider. A `Vec` doubles, so
//! just after it has grown, half of its memory is unused.

use alloc::vec::Vec;

pub(crate) trait Buffer<T> {
    /// Makes room for `len` items in all.
    fn reserve_for(&mut self, len: usize);

    fn push_sparingly(&mut self, item: T);

    fn resize_sparingly(&mut self, len: usize, item: T)
    where
        T: Clone;
}

impl<T> Buffer<T> for Vec<T> {
    #[inline]
    fn reserve_for(&mut self, len: usize) {
        if len > self.capacity() {
            self.reserve_exact(len + len / 32 + 4 - self.len());
        }
    }

    #[inline]
    fn push_sparingly(&mut self, item: T) {
        self.reserve_for(self.len() + 1);
        self.push(item);
    }

    #[inline]
    fn resize_sparingly(&mut self, len: usize, item: T)
    where
        T: Clone,
    {
        self.reserve_for(len);
        self.resize(len, item);
    }
}
