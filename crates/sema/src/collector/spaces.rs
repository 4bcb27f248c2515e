//! CUDA's rules on what device code may use of the host's.

use crate::prelude::*;

/// nvcc makes these of the C++ library callable from the device without any option.
const ALWAYS_CALLABLE: [&str; 4] = ["move", "forward", "addressof", "initializer_list"];

/// Whether any node of a body passes the test. The initialisers of constants are left out.
pub(super) fn holds<'a>(body: &Body<'a>, test: &impl Fn(Node<'a>) -> bool) -> bool {
    let mut pending = Vec::from_iter(body.statements.iter().map(Node::Stmt));
    while let Some(node) = pending.pop() {
        match node {
            Node::Stmt(Stmt {
                kind: StmtKind::Declare(local, _),
                ..
            }) if body.locals[local.0 as usize].ty.is_const() => {}
            _ if test(node) => return true,
            _ => node.for_each_child(&mut |child| pending.push(child)),
        }
    }
    false
}

pub(super) fn is_call_at(node: Node, function: FunctionId, span: Span) -> bool {
    match node {
        Node::Expr(&Expr {
            kind:
                ExprKind::Call(callee, _)
                | ExprKind::Construct {
                    constructor: callee,
                    ..
                },
            span: at,
            ..
        }) => (callee, at) == (function, span),
        _ => false,
    }
}

impl<'a> Sema<'a> {
    /// A `__host__ __device__` function may name the host's, as long as no kernel gets there.
    pub fn runs_only_on_device(&self, user: FunctionId) -> bool {
        !self.unit.is_host_pass
            && matches!(
                self.program[user].space,
                ExecutionSpace::Device | ExecutionSpace::Kernel
            )
    }

    pub(super) fn check_call_from_device(
        &mut self,
        function: FunctionId,
        user: FunctionId,
        span: Span,
    ) {
        if !self.runs_only_on_device(user) {
            return;
        }
        let (name, head) = (self.program[function].name, self.head(function));
        if self.program[function].space == ExecutionSpace::Host {
            let message = worded!(
                program,
                "`{}` is a host function, which device code cannot call",
                program.describe_function(function)
            );
            // The toolkit may have a device function of this name that we lack.
            let is_global = head.owner == Owner::Namespace(NamespaceId(0));
            let failure = match is_global
                && warplens_headers::toolkit_may_declare(name.as_str())
                && !head.is_builtin()
            {
                true => self.unknown(span, message),
                false => self.ill_formed(span, message),
            };
            self.named(failure, name);
            return self.report_within(failure, user);
        }
        let is_call = |node| is_call_at(node, function, span);
        if !self.options.dialect.relaxed_constexpr
            && self.is_cuda()
            && !span.is_builtin()
            && self.is_host_constexpr(function)
            && self[user].body.is_some_and(|body| holds(body, &is_call))
        {
            let message = worded!(
                program,
                "`{}` is a `constexpr` host function, \
                    which device code cannot call",
                program.describe_function(function)
            );
            let failure = self.error(ErrorKind::Invalid, span, message);
            self.program[failure.id()].help =
                Some("mark it `__host__ __device__`, or build with `--expt-relaxed-constexpr`");
            self.named(failure, name);
            self.report_within(failure, user);
        }
    }

    fn is_host_constexpr(&mut self, function: FunctionId) -> bool {
        let (head, decl) = (self.head(function), self[function].decl);
        let (name, is_closure) = match head.owner {
            Owner::Record(record) => (
                self.program[record].name.unwrap_or(head.name),
                self[record].closure.is_some(),
            ),
            _ => (head.name, false),
        };
        let is_foreign = head.is_builtin() || self.in_library_header(head.span);
        head.specifiers.is_constexpr
            && !head.specifiers.is_consteval
            && head.has_body()
            && !is_closure
            && !self.is_marked_for_device(decl)
            && !(is_foreign
                && (ALWAYS_CALLABLE.contains(&name.as_str()) || self.is_device_math(decl)))
    }

    pub(super) fn check_variable_in_device_code(
        &mut self,
        id: GlobalId,
        user: FunctionId,
        span: Span,
    ) {
        let Global {
            name,
            ty,
            argument_value,
            ..
        } = self.program[id];
        if !self[id].is_host
            || !self.runs_only_on_device(user)
            || argument_value.is_some()
            || self.program[id].span.is_builtin()
        {
            return;
        }
        let failure = if !self.is_const_object(ty) && self.is_scalar(self.innermost_element(ty)) {
            self.ill_formed(
                span,
                worded!("`{name}` is a host variable, which device code cannot use"),
            )
        } else if self.is_cuda()
// NVRTC gives the device its own copy.
&& self.options.dialect.has_host && self.is_array(ty)
            && self[user]
                .body
                .is_some_and(|body| holds(body, &|node| is_indexed_at_run_time(node, id)))
        {
            let failure = self.ill_formed(
                span,
                worded!(
                    "`{name}` is a host array, which device code can index only with constants"
                ),
            );
            self.program[failure.id()].help =
                Some("declare it `__device__` or `__constant__`, or define it inside the function");
            failure
        } else {
            return;
        };
        self.report_within(failure, user);
    }
}

/// Whether the node steps through the array by a count that reads a variable.
fn is_indexed_at_run_time(node: Node, array: GlobalId) -> bool {
    let Node::Expr(Expr {
        kind: ExprKind::Offset(pointer, count),
        ..
    }) = node
    else {
        return false;
    };
    matches!(
        pointer.kind,
        ExprKind::AddressOf(&Expr { kind: ExprKind::Global(id), .. }) if id == array
    ) && varies(Node::Expr(count))
}

fn varies(node: Node) -> bool {
    let mut found = matches!(
        node,
        Node::Expr(Expr {
            kind: ExprKind::Local(_) | ExprKind::Builtin(..) | ExprKind::Call(_, []),
            ..
        })
    );
    node.for_each_child(&mut |child| found |= varies(child));
    found
}
