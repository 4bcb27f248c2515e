//! Telling where a declaration ends and what it declares by its shape alone, without parsing it.
//!
//! A unit uses few of its libraries' declarations, so sema parses each only when its name is sought.
//! Wherever the shape leaves any doubt there is no outline, and the parser takes the declaration.

use warplens_preprocess::{Symbol, Token, TokenKind, sym};

use crate::grammar::{Keywords, keyword};

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Outline {
    /// For a member that is defined outside its class, the class's name.
    pub name: Symbol,
    pub shape: Shape,
    /// It has template parameters.
    pub is_template: bool,
    /// It adds to a class or template that is declared elsewhere.
    pub is_addition: bool,
    /// The number of tokens up to the name, and of all.
    pub specifiers: usize,
    pub length: usize,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Shape {
    Class,
    /// A typedef, an alias or a concept.
    Alias,
    Using,
    Prototype,
    Function,
    Variable,
    /// It declares nothing.
    Assertion,
}

/// The outline of the namespace-scope declaration that `tokens` start with.
pub(crate) fn of(tokens: &[Token], keywords: Keywords) -> Option<Outline> {
    let mut scanner = Scanner::new(tokens, keywords);
    let shape = scanner.declaration()?;
    Some(Outline {
        shape,
        length: scanner.at,
        ..scanner.outline
    })
}

/// The number of tokens in the member initialisers and the block that `tokens` start with.
pub fn constructor_body_length(tokens: &[Token]) -> Option<usize> {
    let mut scanner = Scanner::new(tokens, Keywords::Cxx17);
    scanner.expect(sym::COLON)?;
    scanner.member_initializers()?;
    (scanner.peek() == sym::L_BRACE).then(|| scanner.group())??;
    Some(scanner.at)
}

struct Scanner<'a> {
    tokens: &'a [Token],
    keywords: Keywords,
    at: usize,
    outline: Outline,
}

impl<'a> Scanner<'a> {
    fn new(tokens: &'a [Token], keywords: Keywords) -> Self {
        let outline = Outline {
            name: sym::EMPTY,
            shape: Shape::Assertion,
            is_template: false,
            is_addition: false,
            specifiers: 0,
            length: 0,
        };
        Scanner {
            tokens,
            keywords,
            at: 0,
            outline,
        }
    }
    fn ahead(&self, count: usize) -> Symbol {
        let token = self.tokens.get(self.at + count);
        token.map_or(sym::EMPTY, |it| keyword::classify(it, self.keywords))
    }

    fn peek(&self) -> Symbol {
        self.ahead(0)
    }

    fn eat(&mut self, class: Symbol) -> bool {
        let is_there = self.peek() == class;
        self.at += usize::from(is_there);
        is_there
    }

    fn expect(&mut self, class: Symbol) -> Option<()> {
        self.eat(class).then_some(())
    }

    fn take_name(&mut self) -> Option<()> {
        (self.outline.name, self.outline.specifiers) = (self.tokens.get(self.at)?.text, self.at);
        self.expect(sym::ANY_NAME)
    }

    fn declaration(&mut self) -> Option<Shape> {
        self.eat(sym::EXTENSION);
        if (self.peek(), self.ahead(1)) == (sym::EXTERN, sym::TEMPLATE) {
            self.at += 2;
            self.outline.is_addition = true;
        }
        while self.eat(sym::TEMPLATE) {
            self.outline.is_template |= self.ahead(1) != sym::GT;
            self.outline.is_addition |= self.ahead(1) == sym::GT;
            self.angles()?;
            if self.eat(sym::REQUIRES) {
                self.constraint()?;
            }
        }
        match (self.peek(), self.ahead(1), self.ahead(2)) {
            (sym::STATIC_ASSERT, ..) => self.through_semicolon().map(|()| Shape::Assertion),
            (sym::USING | sym::CONCEPT, sym::ANY_NAME, sym::EQ) => {
                self.at += 1;
                self.take_name()?;
                // A brace may open the definition of a type, which declares more names.
                let may_define = !self.outline.is_template;
                self.skip_groups_up_to(|it| it == sym::SEMI || it == sym::L_BRACE && may_define)?;
                self.expect(sym::SEMI).map(|()| Shape::Alias)
            }
            (sym::USING, ..) => self.using_declaration(),
            (sym::STRUCT | sym::CLASS | sym::UNION, ..) => self.class(),
            _ => self.declarator(),
        }
    }

    fn using_declaration(&mut self) -> Option<Shape> {
        self.at += 1;
        self.eat(sym::COLON_COLON);
        self.take_name()?;
        while self.eat(sym::COLON_COLON) {
            self.take_name()?;
        }
        self.expect(sym::SEMI).map(|()| Shape::Using)
    }

    fn class(&mut self) -> Option<Shape> {
        self.at += 1;
        while self.attribute()? {}
        self.take_name()?;
        if self.peek() == sym::LT {
            self.outline.is_addition = true;
            self.angles()?;
        }
        self.at += usize::from(self.tokens.get(self.at)?.text == sym::FINAL);
        if self.eat(sym::COLON) {
            self.up_to(|class| matches!(class, sym::L_BRACE | sym::SEMI))?;
        }
        if self.peek() == sym::L_BRACE {
            self.group()?;
        }
        self.expect(sym::SEMI).map(|()| Shape::Class)
    }

    /// A function, a variable or a typedef, with one declarator that is not in parentheses.
    fn declarator(&mut self) -> Option<Shape> {
        let (mut has_type, mut is_typedef) = (false, false);
        loop {
            match self.peek() {
                _ if self.attribute()? => continue,
                sym::TYPEDEF => is_typedef = true,
                sym::EXTERN if self.ahead(1) == sym::ANY_LITERAL => self.at += 1,
                sym::STATIC | sym::EXTERN | sym::INLINE | sym::CONSTEXPR | sym::CONSTEVAL => {}
                sym::TYPENAME | sym::STAR | sym::AMP | sym::AMP_AMP => {}
                sym::STRUCT if has_type || is_typedef || self.at > 0 => {}
                class if keyword::is_qualifier(class) => {}
                class if keyword::is_fundamental(class) => has_type = true,
                sym::DECLTYPE if !has_type => {
                    self.at += 1;
                    self.group()?;
                    has_type = true;
                    continue;
                }
                sym::OPERATOR if has_type => return self.operator(),
                sym::ANY_NAME | sym::COLON_COLON if !has_type => {
                    let start = self.at;
                    self.qualified_name()?;
                    if matches!(self.peek(), sym::L_PAREN | sym::TILDE | sym::OPERATOR) {
                        self.at = start;
                        return self.named_declarator(false, is_typedef);
                    }
                    has_type = true;
                    continue;
                }
                sym::ANY_NAME => return self.named_declarator(true, is_typedef),
                _ => return None,
            }
            self.at += 1;
        }
    }

    fn named_declarator(&mut self, has_type: bool, is_typedef: bool) -> Option<Shape> {
        self.take_name()?;
        if self.peek() == sym::LT {
            self.outline.is_addition = true;
            self.angles()?;
        }
        let is_member = self.eat(sym::COLON_COLON);
        if is_member {
            self.outline.is_addition = true;
            self.member_name()?;
        }
        match self.peek() {
            _ if is_typedef => {
                (has_type && !is_member).then_some(())?;
                self.expect(sym::SEMI).map(|()| Shape::Alias)
            }
            sym::L_PAREN if has_type || is_member => self.function(),
            // A deduction guide.
            sym::L_PAREN => {
                self.outline.is_addition = true;
                self.group()?;
                self.expect(sym::ARROW)?;
                self.through_semicolon().map(|()| Shape::Prototype)
            }
            sym::EQ | sym::L_BRACE | sym::L_BRACKET | sym::SEMI => {
                // Only a template is sure to have a single declarator.
                let is_single = self.outline.is_template || self.outline.is_addition;
                self.skip_groups_up_to(|it| it == sym::SEMI || it == sym::COMMA && !is_single)?;
                self.expect(sym::SEMI).map(|()| Shape::Variable)
            }
            _ => None,
        }
    }

    /// What follows `Class::`.
    fn member_name(&mut self) -> Option<()> {
        if self.eat(sym::OPERATOR) {
            let is_bracket = matches!(self.peek(), sym::L_PAREN | sym::L_BRACKET);
            (self.tokens.get(self.at)?.kind == TokenKind::Punct).then_some(())?;
            self.at += 1 + usize::from(is_bracket);
            return Some(());
        }
        self.eat(sym::TILDE);
        self.expect(sym::ANY_NAME)
    }

    fn operator(&mut self) -> Option<Shape> {
        let sign = self.tokens.get(self.at + 1)?;
        (sign.kind == TokenKind::Punct && self.ahead(2) == sym::L_PAREN).then_some(())?;
        self.outline.name = Symbol::new(&["operator", sign.text.as_str()].concat());
        self.outline.specifiers = self.at;
        self.at += 2;
        self.function()
    }

    /// From the parameters on. With `;` it may also be a variable and its initialiser.
    fn function(&mut self) -> Option<Shape> {
        self.group()?;
        let mut is_constrained = false;
        loop {
            self.up_to(|class| {
                use sym::*;
                matches!(class, SEMI | L_BRACE | EQ | COLON | COMMA | TRY | REQUIRES)
            })?;
            match self.peek() {
                sym::REQUIRES if !std::mem::replace(&mut is_constrained, true) => {
                    self.at += 1;
                    self.constraint()?;
                }
                sym::SEMI => return self.expect(sym::SEMI).map(|()| Shape::Prototype),
                sym::EQ => return self.through_semicolon().map(|()| Shape::Function),
                sym::COLON => {
                    self.at += 1;
                    self.member_initializers()?;
                }
                sym::L_BRACE => return self.group().map(|()| Shape::Function),
                _ => return None,
            }
        }
    }

    fn member_initializers(&mut self) -> Option<()> {
        loop {
            self.qualified_name()?;
            self.group()?;
            self.eat(sym::ELLIPSIS);
            if !self.eat(sym::COMMA) {
                return Some(());
            }
        }
    }

    /// The primary expressions of a requires-clause ([temp.pre]).
    fn constraint(&mut self) -> Option<()> {
        loop {
            match self.peek() {
                sym::L_PAREN => self.group()?,
                sym::REQUIRES => {
                    self.at += 1;
                    if self.peek() == sym::L_PAREN {
                        self.group()?;
                    }
                    self.group()?;
                }
                _ => self
                    .qualified_name()
                    .filter(|()| self.peek() != sym::L_PAREN)?,
            }
            if !self.eat(sym::AMP_AMP) && !self.eat(sym::PIPE_PIPE) {
                return Some(());
            }
        }
    }

    /// Stops behind a last `::` that a destructor's or an operator's name follows.
    fn qualified_name(&mut self) -> Option<()> {
        self.eat(sym::COLON_COLON);
        loop {
            self.expect(sym::ANY_NAME)?;
            if self.peek() == sym::LT {
                self.angles()?;
            }
            if !self.eat(sym::COLON_COLON) || matches!(self.peek(), sym::TILDE | sym::OPERATOR) {
                return Some(());
            }
            self.eat(sym::TEMPLATE);
        }
    }

    /// Says whether there was one.
    fn attribute(&mut self) -> Option<bool> {
        match self.peek() {
            sym::L_BRACKET if self.ahead(1) == sym::L_BRACKET => self.group()?,
            class if keyword::is_attribute(class) => {
                self.at += 1;
                if self.peek() == sym::L_PAREN {
                    self.group()?;
                }
            }
            _ => return Some(false),
        }
        Some(true)
    }

    /// A `<` that compares would be counted too, and then the list never seems to end.
    fn angles(&mut self) -> Option<()> {
        self.expect(sym::LT)?;
        let mut depth = 1usize;
        while depth > 0 {
            let token = self.tokens.get(self.at)?;
            match token.text {
                sym::LT => depth += usize::from(self.follows_word()),
                sym::GT => depth -= 1,
                sym::SHR => depth = depth.checked_sub(2)?,
                sym::L_PAREN | sym::L_BRACKET => {
                    self.group()?;
                    continue;
                }
                sym::L_BRACE => {
                    self.group()?;
                    (self.tokens.get(self.at)?.kind == TokenKind::Punct).then_some(())?;
                    continue;
                }
                sym::SEMI | sym::R_BRACE | sym::R_PAREN | sym::OPERATOR => return None,
                _ => {}
            }
            self.at += 1;
        }
        Some(())
    }

    fn follows_word(&self) -> bool {
        self.tokens[self.at - 1].kind == TokenKind::Identifier
    }

    fn group(&mut self) -> Option<()> {
        let opening = self.tokens.get(self.at)?.text;
        let closing = match opening {
            sym::L_PAREN => sym::R_PAREN,
            sym::L_BRACKET => sym::R_BRACKET,
            sym::L_BRACE => sym::R_BRACE,
            _ => return None,
        };
        let mut depth = 0;
        self.at += 1 + self.tokens[self.at..].iter().position(|token| {
            depth += usize::from(token.text == opening);
            depth -= usize::from(token.text == closing);
            depth == 0 || depth > crate::limits::NESTING
        })?;
        (depth == 0).then_some(())
    }

    /// Goes to the first such token outside brackets and template arguments.
    fn up_to(&mut self, is_end: impl Fn(Symbol) -> bool) -> Option<()> {
        loop {
            self.skip_groups_up_to(|class| class == sym::LT || is_end(class))?;
            if self.peek() != sym::LT {
                return Some(());
            }
            self.angles()?;
        }
    }

    fn skip_groups_up_to(&mut self, is_end: impl Fn(Symbol) -> bool) -> Option<()> {
        loop {
            match self.peek() {
                class if is_end(class) => return Some(()),
                sym::L_PAREN | sym::L_BRACKET | sym::L_BRACE => self.group()?,
                sym::EMPTY | sym::R_BRACE | sym::ANY_PRAGMA => return None,
                _ => self.at += 1,
            }
        }
    }

    fn through_semicolon(&mut self) -> Option<()> {
        self.skip_groups_up_to(|class| class == sym::SEMI)?;
        self.expect(sym::SEMI)
    }
}

#[cfg(test)]
mod tests {
    use warplens_preprocess::{FileId, tokenize};

    use super::*;

    /// The name and the shape, with `+` for an addition. Another declaration follows the text.
    fn outline(text: &str) -> Option<String> {
        let tokens = tokenize(&format!("{text} int next > 0;"), FileId::NONE, 0);
        let found = of(&tokens, Keywords::Cxx20)?;
        assert_eq!(found.length, tokens.len() - 5, "{text}");
        let mark = if found.is_addition { "+" } else { "" };
        Some(format!("{mark}{} {:?}", found.name, found.shape))
    }

    #[test]
    fn shapes_give_their_names() {
        #[rustfmt::skip]
        let cases = [
            ("template <class T, int N = (1 > 2)> struct \
                    [[a]] S final : B<T, C<T>> { int x; };", "S Class"),
            ("template <class T> requires C<T> && (N > 1) struct S<T*>;", "+S Class"),
            ("extern template class S<char>;", "+S Class"),
            ("template <class T> using A = typename T::template R<int>;", "A Alias"),
            ("typedef const struct tm* T;", "T Alias"),
            ("using ::a::f;", "f Using"),
            ("extern \"C\" ::a::B<int>* f(int) noexcept(true) __attribute__((x));", "f Prototype"),
            ("template <class T> auto f(T) -> A<T{}> \
                    requires requires { g(); } { return {}; }", "f Function"),
            ("inline bool operator<(A a, A b) { return 1; }", "operator< Function"),
            ("template <class T> S<T>::S(int) : a{1}, B<T>(2) {}", "+S Function"),
            ("template <class T> S<T>::~S() = default;", "+S Function"),
            ("template <class T> typename S<T>::R S<T>::operator()(int) const {}", "+S Function"),
            ("template <class T> S(T) -> S<T>;", "+S Prototype"),
            ("template <class T> inline constexpr bool v<T*> = a<T, T> > b;", "+v Variable"),
            ("static const unsigned long n[2] = {1, 2};", "n Variable"),
            ("static_assert(a < b, \"\");", " Assertion"),
        ];
        for (text, expected) in cases {
            assert_eq!(outline(text).as_deref(), Some(expected), "{text}");
        }
    }

    #[test]
    fn doubtful_shapes_are_left_to_the_parser() {
        let cases = [
            "int a, b;",
            "int f(), g();",
            "struct S {} s;",
            "typedef struct {} S;",
            "typedef int (*F)(int);",
            "T (name)(int);",
            "enum E { a };",
            "using E = enum E { a };",
            "using namespace a;",
            "using a::f, a::g;",
            "template class S<int>;",
            "template <int N, A<N < 3>> void f() {}",
            "void f() try {} catch (...) {}",
            "void a::B::f() {}",
            "struct a::B {};",
        ];
        for text in cases {
            assert_eq!(outline(text), None, "{text}");
        }
    }
}
