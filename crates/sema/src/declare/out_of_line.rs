//! Members defined outside their class, and finding those that belong to a given class.

use rustc_hash::FxHashMap;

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

/// Those of one name, in any class.
#[derive(Default, Clone)]
pub(crate) struct Namesakes<'a> {
    pub all: Vec<OutOfLine<'a>>,
    /// Positions in `all`.
    by_class: FxHashMap<WrittenClass, Small<usize>>,
    indexed: usize,
}

/// What a definition's qualifier says of its class.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum WrittenClass {
    Exactly(RecordId),
    Template(Symbol),
    Any,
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
            .all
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
        let all = self.possible_members(record, name);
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

    fn possible_members(&mut self, record: RecordId, name: Symbol) -> Vec<OutOfLine<'a>> {
        let mut next = self.tables.out_of_line.get(&name).map(|it| it.indexed);
        while let Some(position) = next
            && let Some(&outside) = self.tables.out_of_line[&name].all.get(position)
        {
            let class = self.written_class(outside);
            let named = self.tables.out_of_line.entry(name).or_default();
            // Reading the qualifier may have come back here.
            if named.indexed == position {
                named.by_class.entry(class).or_default().push(position);
                named.indexed += 1;
            }
            next = Some(named.indexed);
        }
        let Some(named) = self.tables.out_of_line.get(&name) else {
            return Vec::new();
        };
        let template = self.program[record].name.map(WrittenClass::Template);
        let classes = [WrittenClass::Exactly(record), WrittenClass::Any]
            .into_iter()
            .chain(template);
        let mut positions =
            Small::from_iter(classes.filter_map(|it| named.by_class.get(&it)).flatten());
        positions.sort_unstable();
        positions.into_iter().map(|&it| named.all[it]).collect()
    }

    fn written_class(&mut self, outside: OutOfLine<'a>) -> WrittenClass {
        let Some(
            name @ ast::Name {
                segments: [.., class, _],
                ..
            },
        ) = &outside.declarator.syntax.name
        else {
            return WrittenClass::Any;
        };
        let has_arguments = name
            .segments
            .iter()
            .rev()
            .skip(1)
            .any(|it| it.args.is_some());
        if has_arguments && outside.templates.iter().any(|params| !params.is_empty()) {
            return class
                .args
                .map_or(WrittenClass::Any, |_| WrittenClass::Template(class.symbol));
        }
        let record = self.qualifying_class(outside.env, name).ok().flatten();
        record.map_or(WrittenClass::Any, WrittenClass::Exactly)
    }

    fn qualifying_class(&mut self, env: Env, name: &'a ast::Name<'a>) -> Res<Option<RecordId>> {
        self.enter(env, name.span, |s| {
            s.cx.subject = crate::state::Subject::Exempt;
            Ok(match s.resolve_qualifier(name)? {
                Some(Entity::Type(ty)) => s.record_of(ty),
                _ => None,
            })
        })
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
            let is_ours = self.qualifying_class(outside.env, name)? == Some(record);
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
