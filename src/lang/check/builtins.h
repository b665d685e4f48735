/* The built-in functions. Each is a row of the table in builtins.c: its name, its help, and a rule
   from builtin_rules.c that types a call and lowers it. */
#ifndef GAMEC_LANG_CHECK_BUILTINS_H
#define GAMEC_LANG_CHECK_BUILTINS_H

#include "lang/check/checker.h"

/* A call whose arguments are checked, and are as many as the built-in takes. */
struct call {
  struct checker *checker;
  const struct builtin *builtin;
  const struct node *node;
  struct span span;
  const char *role; /* of an argument, in a message */
  size_t count;
  const struct expr **arguments;
};

typedef const struct expr *builtin_rule(struct call *call);

struct builtin {
  const char *name, *signature, *help;
  size_t least, most; /* arguments */
  builtin_rule *rule;
  int operation; /* the primitive, question or fold that the rule is to use */
  const struct type *result, *parameters[3]; /* where the rule does not work them out */
};

/* In the order of the manual; NULL past the last. */
const struct builtin *builtin_at(size_t number);
const struct builtin *builtin_find(const char *name);
bool builtin_is_solver(const struct builtin *builtin);
const struct expr *check_builtin(struct checker *checker, const struct builtin *builtin,
                                 const struct node *node);

/* builtin_rules.c */
builtin_rule rule_fixed, rule_solver, rule_fold, rule_digits, rule_len, rule_extreme, rule_sum,
    rule_mex, rule_count, rule_find, rule_last, rule_list, rule_set, rule_sorted, rule_reversed,
    rule_enumerate, rule_zip, rule_flatten, rule_subsets, rule_product, rule_str, rule_int,
    rule_join, rule_lines, rule_grid, rule_components;

extern const struct type type_integers, type_strings, type_integer_lists;

#endif
