use core::array::from_fn;

use glam::{Vec2, Vec3};

/// A number or a vector: `f32`, [`Vec2`] or [`Vec3`]. It cannot be implemented outside this crate.
pub trait Value: Copy + sealed::Parts {}

mod sealed {
    pub trait Parts {
        fn parts(self) -> [f64; 3];
        fn from_parts(parts: [f64; 3]) -> Self;
    }
}

macro_rules! value {
    ($type:ty, |$value:ident| $to:expr, |$parts:ident| $from:expr) => {
        impl Value for $type {}

        impl sealed::Parts for $type {
            fn parts(self) -> [f64; 3] {
                let $value = self;
                $to.map(f64::from)
            }

            fn from_parts(parts: [f64; 3]) -> Self {
                let $parts = parts.map(|part| part as f32);
                $from
            }
        }
    };
}

value!(f32, |x| [x, 0.0, 0.0], |parts| parts[0]);
value!(Vec2, |v| [v.x, v.y, 0.0], |parts| Self::new(parts[0], parts[1]));
value!(Vec3, |v| v.to_array(), |parts| Self::from_array(parts));

/// Applies `formula` to the values component by component, in `f64`.
pub(crate) fn map_components<T: Value, const N: usize>(
    values: [T; N],
    formula: impl Fn([f64; N]) -> f64,
) -> T {
    let parts = values.map(T::parts);
    T::from_parts(from_fn(|axis| formula(parts.map(|value| value[axis]))))
}

/// The Euclidean distance between two values.
pub(crate) fn distance<T: Value>(a: T, b: T) -> f64 {
    let squares = a.parts().into_iter().zip(b.parts()).map(|(a, b)| (b - a) * (b - a));
    crate::scalar::sqrt(squares.sum())
}

pub(crate) fn length<T: Value>(value: T) -> f64 {
    distance(T::from_parts([0.0; 3]), value)
}
