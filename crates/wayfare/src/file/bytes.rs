//! Little-endian fields and counted lists.

/// Contents that no writer would have made.
#[derive(Debug)]
pub struct Damaged;

impl From<crate::error::Error> for Damaged {
    fn from(_: crate::error::Error) -> Self {
        Self
    }
}

pub fn require(sound: bool) -> Result<(), Damaged> {
    if sound { Ok(()) } else { Err(Damaged) }
}

/// A value with a fixed size in a file.
pub trait Field: Copy {
    const SIZE: usize;

    fn put(self, out: &mut Writer);

    /// Reads the first `SIZE` bytes.
    fn get(bytes: &[u8]) -> Self;
}

macro_rules! number_field {
    ($($type:ty),+) => {$(
        impl Field for $type {
            const SIZE: usize = size_of::<Self>();

            #[inline]
            fn put(self, out: &mut Writer) {
                out.0.extend_from_slice(&self.to_le_bytes());
            }

            #[inline]
            fn get(bytes: &[u8]) -> Self {
                let mut own = [0; size_of::<Self>()];
                own.copy_from_slice(&bytes[..size_of::<Self>()]);
                Self::from_le_bytes(own)
            }
        }
    )+};
}
number_field!(u8, u16, u32, i32, u64, u128, f64);

impl<T: Field, const N: usize> Field for [T; N] {
    const SIZE: usize = N * T::SIZE;

    #[inline]
    fn put(self, out: &mut Writer) {
        self.into_iter().for_each(|item| item.put(out));
    }

    #[inline]
    fn get(bytes: &[u8]) -> Self {
        let bytes = &bytes[..Self::SIZE];
        std::array::from_fn(|at| T::get(&bytes[at * T::SIZE..]))
    }
}

impl<A: Field, B: Field> Field for (A, B) {
    const SIZE: usize = A::SIZE + B::SIZE;

    #[inline]
    fn put(self, out: &mut Writer) {
        out.put(self.0).put(self.1);
    }

    #[inline]
    fn get(bytes: &[u8]) -> Self {
        (A::get(bytes), B::get(&bytes[A::SIZE..]))
    }
}

#[derive(Default)]
pub struct Writer(pub Vec<u8>);

impl Writer {
    #[inline]
    pub fn put(&mut self, field: impl Field) -> &mut Self {
        field.put(self);
        self
    }

    /// A count, and then the items.
    pub fn list<T: Field>(&mut self, items: &[T]) -> &mut Self {
        self.put(items.len() as u64).0.reserve(items.len() * T::SIZE);
        items.iter().for_each(|item| item.put(self));
        self
    }

    /// A section: a name, a version, and the bytes that `body` writes with their count before them.
    pub fn section(&mut self, (name, version): super::Kind, body: impl FnOnce(&mut Self)) {
        let start = self.put(name).put(version).put(0_u64).0.len();
        body(self);
        let len = (self.0.len() - start) as u64;
        self.0[start - 8..start].copy_from_slice(&len.to_le_bytes());
    }
}

/// Never allocates more than the bytes that it has left.
pub struct Reader<'a>(pub &'a [u8]);

impl<'a> Reader<'a> {
    pub fn get<T: Field>(&mut self) -> Result<T, Damaged> {
        self.0.split_off(..T::SIZE).map(T::get).ok_or(Damaged)
    }

    /// The bytes of a list whose items have this size.
    pub fn raw_list(&mut self, size: usize) -> Result<&'a [u8], Damaged> {
        let len =
            usize::try_from(self.get::<u64>()?).ok().and_then(|count| count.checked_mul(size));
        len.and_then(|len| self.0.split_off(..len)).ok_or(Damaged)
    }

    pub fn list<T: Field>(&mut self) -> Result<Vec<T>, Damaged> {
        Ok(self.raw_list(T::SIZE)?.chunks_exact(T::SIZE).map(T::get).collect())
    }
}
