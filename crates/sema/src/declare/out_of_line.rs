//! Members defined outside their class, and finding those that belong to a given class.

use crate::collector::Root;
use crate::declare::Declarator;
use crate::names::last;
use crate::prelude::*;

#[derive(Clone, Copy)]
pub(crate) struct OutOfLine<'a> {
    pub declarator: Declarator<'a>,
    pub env: Env,
    /// The `template <...>` heads that the classes in its name have not taken.
    pub templates: &'a [Params<'a>],
}

impl<'a> Sema<'a> {
    pub fn declare_out_of_line(&mut self, declarator: Declarator<'a>) {
        let Some(name) = &declarator.syntax.name else {
            return;
        };
        let outside = OutOfLine {
            declarator,
            env: self.here(),
            templates: declarator.item.templates,
        };
        self.tables
            .out_of_line
            .entry(last(name).symbol)
            .or_default()
            .push(outside);
        if outside.templates.iter().all(|params| params.is_empty()) {
            self.add_root(Root::OutOfLine(outside));
        }
    }

    /// The definitions named `name` for this class, each with the environment to read it in. Those
    /// written for this very instance come first.
    pub fn out_of_line_members(
        &mut self,
        record: RecordId,
        name: Symbol,
    ) -> Vec<(OutOfLine<'a>, Env)> {
        let all = self
            .tables
            .out_of_line
            .get(&name)
            .map_or(&[][..], Vec::as_slice);
        // A class's name is compared first, unless a typedef may stand for it.
        let may_be_ours =
            |outside: &&OutOfLine| match outside.declarator.syntax.name.map(|name| name.segments) {
                Some([.., class, _])
                    if outside.templates.iter().any(|params| !params.is_empty())
                        && class.args.is_some() =>
                {
                    Some(class.symbol) == self.program[record].name
                }
                _ => true,
            };
        let all: Vec<_> = all.iter().filter(may_be_ours).copied().collect();
        let mut members: Vec<_> = all
            .into_iter()
            .filter_map(|outside| self.match_class(outside, record).ok()?)
            .collect();
        members.sort_by_key(|(outside, _)| {
            outside
                .declarator
                .item
                .templates
                .first()
                .is_some_and(|params| !params.is_empty())
        });
        members
    }

    fn match_class(
        &mut self,
        mut outside: OutOfLine<'a>,
        record: RecordId,
    ) -> Res<Option<(OutOfLine<'a>, Env)>> {
        let Some(name) = &outside.declarator.syntax.name else {
            return Ok(None);
        };
        let mut env = outside.env.within(self.member_scope(record)?);
        let qualifiers = &name.segments[..name.segments.len() - 1];
        let with_arguments = qualifiers.iter().filter(|it| it.args.is_some()).count();
        let class_heads = with_arguments - self.specializations_among(qualifiers, record);
        let (heads, own) = outside
            .templates
            .split_at(class_heads.min(outside.templates.len()));
        outside.templates = own;
        if heads.iter().all(|params| params.is_empty()) {
            let qualifier = self.enter(outside.env, name.span, |s| {
                s.cx.subject = crate::state::Subject::Exempt;
                s.resolve_qualifier(name)
            })?;
            let is_ours =
                matches!(qualifier, Some(Entity::Type(ty)) if self.record_of(ty) == Some(record));
            return Ok(is_ours.then_some((outside, env)));
        }
        let mut heads = heads.iter().rev();
        let mut owner = Owner::Record(record);
        for (position, segment) in qualifiers.iter().enumerate().rev() {
            let Owner::Record(class) = owner else {
                break;
            };
            owner = self.program[class].owner;
            if self.program[class].name != Some(segment.symbol) {
                return Ok(None);
            }
            // Another namespace may have a class of this name.
            if let Owner::Namespace(_) = owner {
                let outermost = ast::Name {
                    segments: &qualifiers[..=position],
                    ..*name
                };
                let is_ours = match self.enter(outside.env, name.span, |s| {
                    s.resolve_name(&outermost, crate::names::Wanted::Qualifier)
                })? {
                    Entity::Template(id) => {
                        self.program[class].instance_of.is_some_and(|it| it.0 == id)
                    }
                    Entity::Type(ty) => self.record_of(ty) == Some(class),
                    _ => true,
                };
                if !is_ours {
                    return Ok(None);
                }
            }
            let Some(written) = segment.args else {
                continue;
            };
            let (Some(&params), Some(definition)) = (heads.next(), self[class].definition) else {
                return Ok(None);
            };
            // The definition's parameters stand for those of the class's own head, one for one.
            let ScopeKind::Template(class_params, args) = self[definition.env.scope].kind else {
                return Ok(None);
            };
            if class_params.len() != params.len()
                || !self.names_instance(outside.env, params, args, written, class)?
            {
                return Ok(None);
            }
            env = self.bind_arguments(env, params, args);
        }
        Ok(Some((outside, env)))
    }

    /// How many of the classes that qualify a member of `record` are explicit specialisations, for
    /// which no `template <>` is written ([temp.expl.spec]).
    fn specializations_among(&self, qualifiers: &[ast::Segment], record: RecordId) -> usize {
        let classes =
            std::iter::successors(Some(record), |&class| match self.program[class].owner {
                Owner::Record(outer) => Some(outer),
                _ => None,
            });
        let is_explicit = |class: RecordId| {
            let scope = self[class].definition.map(|it| self[it.env.scope].kind);
            !matches!(scope, None | Some(ScopeKind::Template([_, ..], _)))
        };
        let pairs = qualifiers.iter().rev().zip(classes);
        pairs
            .filter(|(segment, _)| segment.args.is_some())
            .filter(|&(segment, class)| self.program[class].name == Some(segment.symbol))
            .filter(|&(_, class)| is_explicit(class))
            .count()
    }

    /// Whether `written`, with `args` for `params`, spells the arguments of `class`.
    fn names_instance(
        &mut self,
        env: Env,
        params: Params<'a>,
        args: Args<'a>,
        written: &'a [ast::TemplateArg<'a>],
        class: RecordId,
    ) -> Res<bool> {
        let Some((template, actual)) = self.program[class].instance_of else {
            return Ok(false);
        };
        let env = self.bind_arguments(env, params, args);
        let span = self.program[class].span;
        Ok(self.substituting(env, span, |s| s.complete_args(template, written, span))? == actual)
    }
}
