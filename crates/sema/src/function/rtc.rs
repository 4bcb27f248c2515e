//! NVRTC has no host side, and refuses to declare a function for it.

use crate::attributes;
use crate::function::Implementation;
use crate::prelude::*;

impl<'a> Sema<'a> {
    /// Reports a function that has just been declared, unless an earlier declaration may have made it the device's.
    pub(super) fn check_not_host_function(&mut self, decl: DeclId) {
        let head = self[decl].head;
        let is_for_device = |attributes| {
            ["device", "global"]
                .iter()
                .any(|name| attributes::has(attributes, name))
        };
        let is_marked_host = attributes::has(head.attributes, "host");
        let is_exempt = match head.implementation {
            Implementation::Generated => true,
            Implementation::Deleted => matches!(head.owner, Owner::Record(_)),
            _ => head.template.is_some_and(<[_]>::is_empty),
        };
        if is_exempt
            || is_for_device(head.attributes)
            || head.is_builtin()
            || self.options.dialect.default_device && !is_marked_host
            || self.in_library_header(head.span)
        {
            return;
        }
        let mut namesakes = head.set.iter().flat_map(|&set| &self[set].decls);
        let may_redeclare = !matches!(head.owner, Owner::Record(_))
            && (head.specifiers.is_friend
                || head.specifiers.is_extern_c
                    && warplens_headers::toolkit_may_declare(head.name.as_str())
                || namesakes.any(|&it| {
                    self[it].head.is_builtin() || is_for_device(self[it].head.attributes)
                }));
        if may_redeclare {
            return;
        }
        let message = worded!(
            "`{}` is a host function, which NVRTC does not allow",
            head.name
        );
        let failure = self.error(ErrorKind::Invalid, head.span, message);
        self.program[failure.id()].help = Some(match is_marked_host {
            true => "mark it `__device__` too, or put it under `#ifndef __CUDACC_RTC__`",
            false => "mark it `__device__`, or compile with `-default-device`",
        });
        self.report(failure);
    }
}
