use warplens_def::{Definition, Destination, Error, ROOT_FILE, Recipe, Source, read};

/// Reads `text` as `part.def`, whose rows are pure unless they say otherwise.
fn table(text: &str) -> Result<Vec<Definition>, Error> {
    read(|file| match file {
        ROOT_FILE => Ok("with effects pure\n  include part.def".into()),
        "part.def" => Ok(text.into()),
        _ => Err("no such file".into()),
    })
}

fn recipes(row: &Definition) -> (String, String) {
    let Recipe::Code(code) = &row.variants[0].recipe else {
        panic!("{} forwards", row.name)
    };
    (code.ptx.clone().unwrap_or_default(), code.llvm_text())
}

#[test]
fn a_family_is_a_product_of_suffixes() {
    let rows = table(
        "let modes = - ftz.sat\n\
         for t, T in (f, float) (d, double); mode in {modes}\n\
         \x20 {T} __nvvm_add{_mode}_{t}({T}, {T}) :: ptx add{.mode}.{t}",
    )
    .unwrap();
    let names: Vec<_> = rows.iter().map(|row| row.name.as_str()).collect();
    assert_eq!(
        names,
        [
            "__nvvm_add_f",
            "__nvvm_add_ftz_sat_f",
            "__nvvm_add_d",
            "__nvvm_add_ftz_sat_d"
        ]
    );
    let (ptx, llvm) = recipes(&rows[1]);
    assert_eq!(ptx, "add.ftz.sat.f $r0, $0, $1");
    assert_eq!(
        llvm,
        "$r0 = call float @llvm.nvvm.add.ftz.sat.f(float $0, float $1)"
    );
}

#[test]
fn needs_add_up_and_end_with_their_block() {
    let rows =
        table("with needs sm_80+\n  void a(void) :: ptx a :: needs ptx8.0+\nvoid b(void) :: ptx b")
            .unwrap();
    assert_eq!(
        [&rows[0].requirement, &rows[1].requirement],
        ["sm_80+ & ptx8.0+", "any"]
    );
}

#[test]
fn prototypes_carry_qualifiers_groups_and_constants() {
    let rows = table(
        "struct { half2 d[2]; bool p; } llvm.x(const __shared uint *from, float a[2], const int n)\n\
         \x20 when n = 1 2 4..8 :: ptx x {$r0, $r1}|$r2, [$from], {$a, $a1}, $n :: llvm ~<$a0>",
    )
    .unwrap();
    let signature = &rows[0].signature;
    assert_eq!(
        signature.prototype("x"),
        "struct { half2 r0; half2 r1; bool r2; } x(const __shared unsigned int *from, float a0, float a1, const int n)"
    );
    assert_eq!(
        signature.params[3].constant.as_ref().unwrap().to_string(),
        "1, 2 or 4 to 8"
    );
    let (ptx, llvm) = recipes(&rows[0]);
    assert_eq!(ptx, "x {$r0, $r1}|$r2, [$0], {$1, $2, $2}, $3");
    assert!(
        llvm.contains("@llvm.x.f32(ptr addrspace(3) $0, float $1, float $2, i32 $3)"),
        "{llvm}"
    );
}

#[test]
fn a_forward_moves_fragments_through_memory() {
    let rows = table(
        "struct { int r; bool ok; } llvm.x(double a[2]) :: needs sm_90+ :: ptx x\n\
         int f(const double *a, short *ok) :: calls llvm.x(a[2]) -> return, ok[1]",
    )
    .unwrap();
    let (row, variant) = (&rows[1], &rows[1].variants[0]);
    assert_eq!(
        (row.requirement.as_str(), row.effects.to_string().as_str()),
        ("sm_90+", "reads writes")
    );
    assert!(matches!(variant.operands[1], Source::Load(at) if (at.argument, at.offset) == (0, 8)));
    assert!(matches!(variant.results[1], Destination::Store(at) if at.ty.to_string() == "short"));
}

#[test]
fn a_mistake_is_reported_at_its_line() {
    for (text, expected) in [
        ("int f(int", "not C"),
        (
            "int f(int a[- - - - - - - - - - - - - - - - - - - - - - - - - - - - 1])",
            "not C",
        ),
        (
            "int f(int ((((((((((((((((((((((((((((((a)",
            "one list of parameters",
        ),
        ("unsigned f(int) :: ptx x", "one word"),
        ("int f(long long) :: ptx x", "one word"),
        ("int f(int)", "no `ptx`"),
        ("int f(int) :: ptx x $r, $1", "`$1` means nothing"),
        ("int f(int) :: ptx x $r, $space", "`$space` means nothing"),
        (
            "int f(int) :: ptx x :: needs sm_81+",
            "unknown term `sm_81+`",
        ),
        ("int f(int) :: ptx x :: effects slow", "unknown effect"),
        ("int f(int) :: ptx x :: colour red", "unknown clause"),
        (
            "int f(int n) :: ptx x :: when n = 1",
            "not declared `const`",
        ),
        ("int f(int) :: needs never", "needs a `note`"),
        ("int f_{t}(int) :: ptx x", "`t` is not bound"),
        ("int f(int) :: calls g(0) -> return", "not defined above"),
        (
            "int f(int n) :: calls first(n, n) -> return",
            "does not give the 1 values",
        ),
        (
            "int f(float n) :: calls first(n) -> return",
            "is not a `int`",
        ),
        ("int first(int) :: ptx y", "already takes every call"),
        (
            "for a, b in (1, 2) 3\n  void f{a}(void) :: ptx x",
            "does not fit",
        ),
        ("for a in 1", "block is empty"),
        ("include other.def", "no such file"),
    ] {
        let error = table(&format!("# A comment.\nint first(int) :: ptx x\n{text}")).unwrap_err();
        let message = error.to_string();
        assert!(
            message.starts_with("part.def:3: ") && message.contains(expected),
            "{text}: {message}"
        );
    }
    assert!(
        table("include part.def")
            .unwrap_err()
            .message
            .contains("includes itself")
    );
}

#[test]
fn a_product_that_explodes_is_refused() {
    let error =
        table("for a in 0..255; b in 0..255; c in 0..255; d in 0..255\n  let x = y").unwrap_err();
    assert!(error.message.contains("expand to more than"), "{error}");
}
