typedef unsigned long word;
typedef int (*handler)(int, void *);
struct point { int x, y : 4; union { float f; word w; }; };
enum color { red = sizeof(in_enumerator(1)), green };

int only_declared(int (*callback)(word), struct point points[static 2]);
int (*returns_pointer(int not_a_call))(char);
static word table[sizeof(in_array_bound())] = { [1] = sizeof in_sizeof(2), 3 };
_Static_assert(sizeof(in_assertion()) == 4, "in_string(1)");

__attribute__((noinline)) int statements(int n, handler h) {
    word (*rows)[4] = in_initializer(n), *second = in_second_declarator();
    int variable_length[in_variable_length(n)];
    extern int declared_in_block(word);
    for (int i = in_for_init(); in_for_condition(i); in_for_step(&i)) in_for_body(i);
    while (in_while(n)) continue;
    do in_do_body(); while (in_do_condition());
    if (in_if(n) < in_comparison(n) && n > (in_brackets(n))) in_then();
    else if (in_else_if()) goto done;
    else in_else();
    switch (in_switch(n)) {
    case 1 ... 3: in_case();
    default: in_default();
    }
    h(n, rows);
    (*h)(in_argument(n), 0);
done:
    return in_return(nested(twice(n)));
}

word expressions(struct point *p, int n) {
    typedef long local;
    local (parenthesized) = (local)(in_cast(n));
    struct point q = { .x = in_designator(), .f = (float)-after_minus(1.5e3f) };
    __typeof__(in_typeof(n)) copy = (struct point){ in_compound_literal(), 2 }.x;
    n = n ? in_true() : in_false(), after_comma();
    n += table[in_subscript(n)] * *dereferenced(p) & ~complemented('(');
    before_arrow(p)->x++;
    n = ({ int t = in_statement_expression(); t + in_its_value(t); });
    n = _Generic(in_selector(), word: in_association(), default: 0);
    __asm__ volatile("in_asm(%0)" : "=r"(*in_output()) : "r"(in_input(n)) : "memory");
    n = __builtin_offsetof(struct point, x) + __nvvm_read_ptx_sreg_tid_x();
    return (word)(n) + sizeof(word (*)(int)) + q.x + copy + parenthesized;
}
