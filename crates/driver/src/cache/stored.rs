//! Findings as the cache keeps them. Files are numbers into the entry's own list.

use serde::{Deserialize, Serialize};
use warplens_diagnostic::{self as found, Code, Work};
use warplens_preprocess::{FileId, Span};
use warplens_target::{Requirement, Target, TargetSet};

/// Turns the session's file ids into an entry's numbers, or back. Built-in files keep theirs.
pub(super) struct Renumber<'a>(pub &'a dyn Fn(FileId) -> Option<FileId>);

/// A value with a form that can be written down. Nothing if a part has none.
pub(super) trait Keep: Sized {
    type Form: Serialize + for<'de> Deserialize<'de>;

    fn put(&self, files: &Renumber) -> Option<Self::Form>;
    fn take(form: Self::Form, files: &Renumber) -> Option<Self>;
}

/// A struct is the tuple of its fields. One that is not listed is an error at compile time.
macro_rules! keep_fields {
    ($($name:path { $($field:ident: $type:ty),* })*) => {$(
        impl Keep for $name {
            type Form = ($(<$type as Keep>::Form,)*);

            fn put(&self, files: &Renumber) -> Option<Self::Form> {
                Some(($(self.$field.put(files)?,)*))
            }

            fn take(($($field,)*): Self::Form, files: &Renumber) -> Option<Self> {
                Some(Self { $($field: Keep::take($field, files)?,)* })
            }
        }
    )*};
}

/// Values without files, each with its form and the ways there and back.
macro_rules! keep_as {
    ($($type:ty as $form:ty: $put:expr, $take:expr;)*) => {$(
        impl Keep for $type {
            type Form = $form;

            fn put(&self, _: &Renumber) -> Option<$form> {
                let put: fn(&$type) -> Option<$form> = $put;
                put(self)
            }

            fn take(form: $form, _: &Renumber) -> Option<Self> {
                let take: fn($form) -> Option<$type> = $take;
                take(form)
            }
        }
    )*};
}

const WORKS: [Work; 4] = [Work::Nothing, Work::Prints, Work::Traps, Work::Some];

keep_fields! {
    found::Findings { diagnostics: Vec<found::Diagnostic>, kernels: Vec<found::Kernel> }
    found::Kernel { name: String, span: Span, work: Work }
    found::Label { span: Span, message: String }
    found::Diagnostic {
        code: Code, message: String, span: Span, targets: TargetSet, name: Option<String>,
        requires: Option<Requirement>, labels: Vec<found::Label>, via: Vec<found::Label>,
        help: Option<String>, fixes: Vec<found::Fix>, kernels: Vec<usize>
    }
    Span { file: FileId, start: u32, end: u32 }
}

keep_as! {
    u32 as u32: |it| Some(*it), Some;
    usize as usize: |it| Some(*it), Some;
    String as String: |it| Some(it.clone()), Some;
    Code as usize: |it| Code::ALL.iter().position(|code| code == it), |at| Code::ALL.get(at).copied();
    Work as usize: |it| WORKS.iter().position(|work| work == it), |at| WORKS.get(at).copied();
    TargetSet as u128:
        |set| Some(Target::all().rev().fold(0, |bits, it| bits << 1 | u128::from(set.contains(it)))),
        |bits| Some(Target::all().zip(0..).filter(|(_, at)| bits >> at & 1 == 1).map(|it| it.0).collect());
    Requirement as String: |it| Some(it.to_string()), |text| Requirement::parse(&text).ok();
}

impl Keep for FileId {
    type Form = u32;

    fn put(&self, files: &Renumber) -> Option<u32> {
        Some(Self::take(self.0, files)?.0)
    }

    fn take(number: u32, files: &Renumber) -> Option<Self> {
        Some(FileId(number))
            .filter(|it| it.is_builtin())
            .or_else(|| files.0(FileId(number)))
    }
}

#[derive(Serialize, Deserialize)]
pub(super) enum Fix {
    Guard(<Span as Keep>::Form, bool),
    Omit(<Span as Keep>::Form),
    Replace(String, <Vec<(Span, String)> as Keep>::Form, bool),
}

impl Keep for found::Fix {
    type Form = Fix;

    fn put(&self, files: &Renumber) -> Option<Fix> {
        Some(match self {
            Self::Guard {
                statement,
                is_for_host_too,
            } => Fix::Guard(statement.put(files)?, *is_for_host_too),
            Self::Omit { declaration } => Fix::Omit(declaration.put(files)?),
            Self::Replace {
                title,
                edits,
                is_safe,
            } => Fix::Replace(title.clone(), edits.put(files)?, *is_safe),
        })
    }

    fn take(form: Fix, files: &Renumber) -> Option<Self> {
        Some(match form {
            Fix::Guard(span, is_for_host_too) => Self::Guard {
                statement: Keep::take(span, files)?,
                is_for_host_too,
            },
            Fix::Omit(span) => Self::Omit {
                declaration: Keep::take(span, files)?,
            },
            Fix::Replace(title, edits, is_safe) => Self::Replace {
                title,
                edits: Keep::take(edits, files)?,
                is_safe,
            },
        })
    }
}

impl<T: Keep> Keep for Vec<T> {
    type Form = Vec<T::Form>;

    fn put(&self, files: &Renumber) -> Option<Self::Form> {
        self.iter().map(|it| it.put(files)).collect()
    }

    fn take(form: Self::Form, files: &Renumber) -> Option<Self> {
        form.into_iter().map(|it| T::take(it, files)).collect()
    }
}

impl<T: Keep> Keep for Option<T> {
    type Form = Option<T::Form>;

    fn put(&self, files: &Renumber) -> Option<Self::Form> {
        self.as_ref()
            .map_or(Some(None), |it| it.put(files).map(Some))
    }

    fn take(form: Self::Form, files: &Renumber) -> Option<Self> {
        form.map_or(Some(None), |it| T::take(it, files).map(Some))
    }
}

impl<A: Keep, B: Keep> Keep for (A, B) {
    type Form = (A::Form, B::Form);

    fn put(&self, files: &Renumber) -> Option<Self::Form> {
        self.0.put(files).zip(self.1.put(files))
    }

    fn take((a, b): Self::Form, files: &Renumber) -> Option<Self> {
        A::take(a, files).zip(B::take(b, files))
    }
}
