//! Argument-dependent lookup.

use crate::expr::Operand;
use crate::prelude::*;

impl<'a> Sema<'a> {
    /// Adds the sets named `name` that the arguments' namespaces and classes hold.
    pub fn add_associated_sets(
        &mut self,
        name: Symbol,
        args: &[Operand<'a>],
        sets: &mut Small<SetId>,
    ) -> Res<()> {
        let mut scopes = Small::new();
        for &arg in args {
            match arg {
                Operand::Expr(expr) => self.add_associated_scopes(expr.ty, true, &mut scopes)?,
                // The name of a function brings the types in its declarations.
                Operand::Overloads(overloads) => {
                    for decl in self.overloads(overloads.sets, overloads.point) {
                        let Ok(ty) = self.signature(decl) else {
                            continue;
                        };
                        for &part in ty.params.iter().chain([&ty.result]) {
                            let is_plain_class = (self.record_of(self.without_reference(part)))
                                .is_some_and(|it| self.program[it].instance_of.is_none());
                            self.add_associated_scopes(part, is_plain_class, &mut scopes)?;
                        }
                    }
                }
                _ => {}
            }
        }

        for scope in scopes {
            self.note_open_lookup(scope, name);
            if let Some(Entity::Functions(found)) = self
                .binding(scope, name)
                .and_then(|binding| binding.ordinary)
            {
                for set in found {
                    if !sets.contains(set) {
                        sets.push(*set);
                    }
                }
            }
        }
        Ok(())
    }

    /// Whether argument-dependent lookup for this type reaches a library, such as `std`.
    pub fn belongs_to_subset(&mut self, ty: Type) -> bool {
        let mut scopes = Small::new();
        self.add_associated_scopes(ty, false, &mut scopes).is_err()
            || scopes
                .into_iter()
                .any(|scope| self.is_subset_namespace(scope))
    }

    /// Only an argument's own class is instantiated for its bases and friends, not its template arguments.
    fn add_associated_scopes(
        &mut self,
        ty: Type,
        instantiates: bool,
        scopes: &mut Small<ScopeId>,
    ) -> Res<()> {
        match self.kind(ty) {
            TypeKind::Pointer(inner)
            | TypeKind::Array(inner, _)
            | TypeKind::Reference(inner)
            | TypeKind::RvalueReference(inner) => {
                self.add_associated_scopes(inner, instantiates, scopes)?;
            }
            TypeKind::Enum(id) => {
                self.add_namespace_of(self[id].scope, scopes);
                if let Owner::Record(outer) = self.program[id].owner
                    && let Some(friends) = self[outer].friends
                {
                    add(scopes, friends);
                }
            }
            TypeKind::Function(function) => {
                for &part in function.params.iter().chain([&function.result]) {
                    self.add_associated_scopes(part, false, scopes)?;
                }
            }
            TypeKind::Record(record) => {
                if instantiates && self.is_defined(record)? {
                    self.member_scope(record)?;
                }
                for scope in self.argument_namespaces(record)? {
                    add(scopes, *scope);
                }
                let outer = match self.program[record].owner {
                    Owner::Record(outer) => self[outer].friends,
                    _ => None,
                };
                outer.into_iter().for_each(|friends| add(scopes, friends));
                self.add_with_bases(record, scopes);
            }
            _ => {}
        }
        Ok(())
    }

    /// A base brings its namespace and friends, but not its template arguments ([basic.lookup.argdep]).
    fn add_with_bases(&self, record: RecordId, scopes: &mut Small<ScopeId>) {
        let mut classes = Small::from_slice(&[record]);
        let mut done = 0;
        while let Some(&class) = classes.get(done) {
            done += 1;
            if class != record {
                self.add_namespace_of(self[class].outer, scopes);
            }
            self[class]
                .friends
                .into_iter()
                .for_each(|it| add(scopes, it));
            for base in &self[class].bases {
                classes.extend((!classes.contains(&base.record)).then_some(base.record));
            }
        }
    }

    /// The class's own namespace, and all that its template arguments bring.
    fn argument_namespaces(&mut self, record: RecordId) -> Res<&'a [ScopeId]> {
        if let Some(known) = self[record].associated {
            return Ok(known);
        }
        // A base may name the class among its own arguments.
        self[record].associated = Some(&[]);
        let mut scopes = Small::new();
        self.add_namespace_of(self[record].outer, &mut scopes);
        let Record {
            instance_of, span, ..
        } = self.program[record];
        for arg in flatten(instance_of.map_or(&[], |(_, args)| args)) {
            match arg {
                TemplateArg::Type(ty) => {
                    self.nested(span, |s| s.add_associated_scopes(ty, false, &mut scopes))?
                }
                TemplateArg::Template(id)
                    if let Owner::Namespace(namespace) = self.program[id].owner =>
                {
                    self.add_namespace_of(self[namespace].scope, &mut scopes)
                }
                _ => {}
            }
        }
        let scopes = self.slice(&scopes);
        self[record].associated = Some(scopes);
        Ok(scopes)
    }

    fn add_namespace_of(&self, inside: ScopeId, scopes: &mut Small<ScopeId>) {
        let mut namespace = self.enclosing_namespace(inside);
        while let (true, Some(parent)) = (self[namespace].is_inline, self.program[namespace].parent)
        {
            add(scopes, self[namespace].scope);
            namespace = parent;
        }
        for scope in self.with_nominated(self[namespace].scope, 0) {
            add(scopes, scope);
        }
    }
}

fn add(scopes: &mut Small<ScopeId>, scope: ScopeId) {
    if !scopes.contains(&scope) {
        scopes.push(scope);
    }
}
