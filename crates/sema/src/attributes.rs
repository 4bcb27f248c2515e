//! Reading attributes and their arguments.

use warplens_preprocess::TokenKind;

use crate::prelude::*;

pub(crate) fn find<'a>(
    attributes: ast::Attributes<'a>,
    name: &str,
) -> Option<&'a ast::Attribute<'a>> {
    attributes
        .iter()
        .find(|attribute| attribute.name.as_str() == name)
}

pub(crate) fn has(attributes: ast::Attributes, name: &str) -> bool {
    find(attributes, name).is_some()
}

/// The argument of a built-in header's attribute: plain string literals, without their quotes.
pub(crate) fn strings<'a>(
    attribute: &ast::Attribute<'a>,
) -> impl Iterator<Item = &'static str> + 'a {
    let literals = attribute
        .args
        .iter()
        .filter(|token| token.kind == TokenKind::String);
    literals.map(|token| token.text.as_str().trim_matches('"'))
}

impl<'a> Sema<'a> {
    pub fn attribute_text(&self, attributes: ast::Attributes<'a>, name: &str) -> Option<&'a str> {
        let text: String = strings(find(attributes, name)?).collect();
        Some(self.arena.alloc_str(&text))
    }

    pub fn attribute_args(
        &mut self,
        attribute: &ast::Attribute<'a>,
    ) -> Res<&'a [ast::TemplateArg<'a>]> {
        let parsed = self.parser(attribute.args).arguments(self);
        parsed.map_err(|text| self.unreadable(&text))
    }

    pub fn attribute_numbers(&mut self, attribute: &ast::Attribute<'a>) -> Res<Small<u32>> {
        let syntax = self.attribute_args(attribute)?;
        let args = self.template_args(syntax)?;
        let numbers = args.iter().map(|arg| match *arg {
            TemplateArg::Value(_, Wide(value)) => u32::try_from(value).ok(),
            _ => None,
        });
        let numbers: Option<_> = numbers.collect();
        numbers.ok_or_else(|| {
            let name = attribute.name;
            self.ill_formed(
                attribute.span,
                worded!("`{name}` takes constants from 0 up"),
            )
        })
    }

    /// The alignment that `alignas` and its kin ask for, or 1.
    pub fn requested_alignment(&mut self, attributes: ast::Attributes<'a>) -> Res<u64> {
        const WITHOUT_ARGUMENT: u64 = 16;
        let mut align = 1;
        for attribute in attributes
            .iter()
            .filter(|attribute| matches!(attribute.name.as_str(), "aligned" | "align"))
        {
            if attribute.args.is_empty() {
                align = align.max(WITHOUT_ARGUMENT);
                continue;
            }
            let syntax = self.attribute_args(attribute)?;
            for arg in self.template_args(syntax)? {
                align = align.max(match arg {
                    TemplateArg::Type(ty) => self.layout(ty, attribute.span)?.align,
                    TemplateArg::Value(_, value @ Wide(0..=0x1000_0000))
                        if value.0.count_ones() <= 1 =>
                    {
                        value.0 as u64
                    }
                    _ => {
                        return Err(
                            self.ill_formed(attribute.span, "an alignment must be a power of two")
                        );
                    }
                });
            }
        }
        Ok(align)
    }
}
