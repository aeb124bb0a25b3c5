//! Cheap cloning and dropping for an enum of which some kinds hold a counted reference.
//!
//! A derived `clone`, and a plain drop, jump through a table. Once the count is known to be neither one nor about to
//! overflow, every counted kind takes the same few instructions, and the optimiser merges them.

use std::rc::Rc;

pub trait Counted {
    /// How many handles share the payload.
    fn sharers(&self) -> usize;
}

impl<T> Counted for Rc<T> {
    #[inline(always)]
    fn sharers(&self) -> usize {
        Rc::strong_count(self)
    }
}

/// For an enum that has `Null`, then the plain kinds, then the counted ones.
macro_rules! counted_enum {
    ($name:ident { plain: $($plain:ident)*; counted: $($counted:ident)*; }) => {
        impl $name {
            #[inline(always)]
            pub fn owns_nothing(&self) -> bool {
                !matches!(self, $($name::$counted(_))|*)
            }

            /// How many handles share the payload, or 0 if it is not counted.
            #[inline]
            pub fn sharers(&self) -> usize {
                match self {
                    $($name::$counted(payload) => $crate::primitive::Counted::sharers(payload),)*
                    _ => 0,
                }
            }

            /// Drops it, with no call unless that frees the payload.
            #[inline]
            pub fn discard(self) {
                if self.owns_nothing() {
                    std::mem::forget(self);
                } else if self.sharers() > 1 {
                    self.drop_payload();
                } else {
                    self.free();
                }
            }

            #[inline(never)]
            fn free(self) {
                self.drop_payload();
            }

            #[inline(always)]
            fn drop_payload(self) {
                match self {
                    $($name::$counted(payload) => drop(payload),)*
                    plain => std::mem::forget(plain),
                }
            }

            #[inline(always)]
            fn clone_payload(&self) -> $name {
                match self {
                    $name::Null => $name::Null,
                    $($name::$plain(payload) => $name::$plain(*payload),)*
                    $($name::$counted(payload) => $name::$counted(payload.clone()),)*
                }
            }
        }

        impl Clone for $name {
            #[inline]
            fn clone(&self) -> $name {
                // Each call is optimised for what its condition tells.
                if self.owns_nothing() {
                    return self.clone_payload();
                }
                if self.sharers() < usize::MAX { self.clone_payload() } else { std::process::abort() }
            }
        }
    };
}
pub(crate) use counted_enum;
