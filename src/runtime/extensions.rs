//! Room in the machine for the state of higher modules.

use std::any::Any;

/// State that a higher module owns, one value of each type, made on first use.
#[derive(Default)]
pub struct Extensions(Vec<Box<dyn Extension>>);

trait Extension: Any {
    fn duplicate(&self) -> Box<dyn Extension>;
}

impl<T: Any + Clone> Extension for T {
    fn duplicate(&self) -> Box<dyn Extension> {
        Box::new(self.clone())
    }
}

impl Extensions {
    pub fn get<T: Any>(&self) -> Option<&T> {
        self.0.iter().find_map(|held| (&**held as &dyn Any).downcast_ref())
    }

    #[expect(clippy::expect_used, reason = "a value of the type was just found or added")]
    pub fn get_mut<T: Any + Clone + Default>(&mut self) -> &mut T {
        if self.get::<T>().is_none() {
            self.0.push(Box::new(T::default()));
        }
        self.0.iter_mut().find_map(|held| (&mut **held as &mut dyn Any).downcast_mut()).expect("present")
    }
}

impl Clone for Extensions {
    fn clone(&self) -> Extensions {
        Extensions(self.0.iter().map(|held| (**held).duplicate()).collect())
    }
}
