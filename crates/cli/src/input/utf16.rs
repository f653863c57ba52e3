//! UTF-16, as Windows tools save text, turned into UTF-8 as it streams.

use std::io::{self, Cursor, Read};

#[derive(Clone, Copy)]
pub enum ByteOrder {
    Little,
    Big,
}

impl ByteOrder {
    /// Tells UTF-16 by its mark or, without one, by where the zero bytes of ASCII characters fall.
    pub fn detect(start: &[u8]) -> Option<Self> {
        let units = start.as_chunks::<2>().0;
        let mostly_ascii = |low: usize| {
            let is_ascii =
                |unit: &&[u8; 2]| unit[1 - low] == 0 && matches!(unit[low], 9..=13 | 32..=126);
            units.iter().filter(is_ascii).count() * 2 > units.len()
        };
        match start {
            [0xFF, 0xFE, ..] => Some(Self::Little),
            [0xFE, 0xFF, ..] => Some(Self::Big),
            _ if mostly_ascii(0) => Some(Self::Little),
            _ if mostly_ascii(1) => Some(Self::Big),
            _ => None,
        }
    }
}

pub struct Utf16<R> {
    source: R,
    order: ByteOrder,
    /// Bytes that do not make a whole character yet.
    raw: Vec<u8>,
    decoded: Cursor<Vec<u8>>,
}

impl<R: Read> Utf16<R> {
    pub fn new(source: R, order: ByteOrder) -> Self {
        Self { source, order, raw: Vec::new(), decoded: Cursor::default() }
    }

    /// Reads once more. Gives `false` when nothing is left.
    fn decode_more(&mut self) -> io::Result<bool> {
        let mut chunk = [0; 1 << 14];
        let count = self.source.read(&mut chunk)?;
        self.raw.extend_from_slice(&chunk[..count]);
        let unit = match self.order {
            ByteOrder::Little => u16::from_le_bytes,
            ByteOrder::Big => u16::from_be_bytes,
        };
        let mut units: Vec<u16> = self.raw.as_chunks().0.iter().map(|&pair| unit(pair)).collect();
        units.pop_if(|last| count > 0 && (0xD800..0xDC00).contains(last));
        self.raw.drain(..2 * units.len());
        let mut text = String::from_utf16_lossy(&units);
        if count == 0 && self.raw.pop().is_some() {
            text.push(char::REPLACEMENT_CHARACTER); // The file was cut short, and must not pass for whole.
        }
        let more = count > 0 || !text.is_empty();
        self.decoded = Cursor::new(text.into_bytes());
        Ok(more)
    }
}

impl<R: Read> Read for Utf16<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let count = self.decoded.read(buffer)?;
            if count > 0 || buffer.is_empty() || !self.decode_more()? {
                return Ok(count);
            }
        }
    }
}
