//! Short forms for stating a released type's traits, fields and methods.

/// The items after the type know it as `It`.
macro_rules! pin {
    ($it:ty; $($items:item)*) => {
        const _: () = {
            type It = $it;
            $($items)*
        };
    };
}

macro_rules! implements {
    ($($bounds:tt)*) => {
        const fn has_traits<T: $($bounds)*>() {}
        const _: () = has_traits::<It>();
    };
}

/// Without `..` these are all of its fields, so a program can build one.
macro_rules! fields {
    ($it:ident { $($name:ident: $type:ty),* , .. }) => {
        fn fields(it: &$it) {
            $(let _: &$type = &it.$name;)*
        }
    };
    ($it:ident { $($name:ident: $type:ty),* }) => {
        fn fields($($name: $type),*) -> $it {
            $it { $($name),* }
        }
    };
}
