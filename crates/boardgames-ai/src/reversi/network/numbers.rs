//! Reads the little-endian numbers of a weights file.

/// What is left to read of a file that has the right length.
pub(super) struct Numbers<'f>(pub(super) &'f [u8]);

impl Numbers<'_> {
    fn read<T, const N: usize>(&mut self, values: &mut [T], decode: fn([u8; N]) -> T) {
        let bytes;
        (bytes, self.0) = self.0.split_at(N * values.len());
        values
            .iter_mut()
            .zip(bytes.as_chunks().0)
            .for_each(|(value, &bytes)| *value = decode(bytes));
    }

    pub(super) fn read_i16s(&mut self, values: &mut [i16]) {
        self.read(values, i16::from_le_bytes);
    }

    pub(super) fn read_i32s(&mut self, values: &mut [i32]) {
        self.read(values, i32::from_le_bytes);
    }
}
