/* The grammar. Its actions build the tree and do nothing else. Every node lives in an arena, and
   a mistake unwinds, so there are no destructors and no error productions: syntax/recovery.c parses
   again, with a BROKEN token in place of the statement or rule at fault. */

%require "3.6"
%define api.pure full
%define api.prefix {gamec_}
%define api.token.prefix {TOKEN_}
%define api.token.raw
%define api.location.type {struct span}
%define parse.error custom
%define parse.lac full
%locations
%param {struct parser *parser}
%expect 0

%code requires {
#include "syntax/parser_state.h"
}

%code provides {
#define YY_DECL int scan_token(GAMEC_STYPE *yylval_param, void *yyscanner)
YY_DECL;
int next_token(GAMEC_STYPE *value, struct span *span, struct parser *parser);
}

%code {
#undef yylex
#define yylex next_token

#define YYLLOC_DEFAULT(current, parts, count)                                                     \
  ((current) = (struct span){parser->source,                                                      \
                             (count) ? YYRHSLOC(parts, 1).start : YYRHSLOC(parts, 0).end,         \
                             YYRHSLOC(parts, count).end})

#define GROW(stack, bytes, capacity) (*(stack) = grow_parser_stack(parser, *(stack), bytes, capacity))
#define yyoverflow(message, states, state_bytes, values, value_bytes, spans, span_bytes, capacity) \
  (GROW(states, state_bytes, *(capacity)), GROW(values, value_bytes, *(capacity)),                \
   GROW(spans, span_bytes, *(capacity)), *(capacity) *= 2)

#define NODE(kind, span, children) new_node(parser, NODE_##kind, span, children)
#define OPERATION(kind, operation, span, children) \
  new_operation(parser, NODE_##kind, OPERATION_##operation, span, children)
#define BINARY(operation, span, left, right) OPERATION(BINARY, operation, span, link_nodes(left, right))
#define COMPARE(operation, span, left, right) \
  OPERATION(COMPARISON, operation, span, link_nodes(left, right))
#define STATEMENT(kind, ...) new_statement(parser, (struct statement){STATEMENT_##kind, __VA_ARGS__})

static void yyerror(const struct span *span, struct parser *parser, const char *message) {
  fail_limit(parser->context, *span, "%s", message);
}
}

%union {
  struct node *node;
  struct nodes nodes;
  struct statement *statement;
  struct statements statements;
  enum operator_kind operation;
  bool flag;
}

%token END 0 "the end of the text"
%token START_FILE START_QUERY START_EXPRESSION BROKEN
%token <node> NAME "a name" INTEGER "a number" STRING "a string"
%token <node> STRING_HEAD STRING_MIDDLE STRING_TAIL

/* The reserved words, which stay together from AND to WITH. */
%token AND "and" ASSERT "assert" BY "by" DEF "def" ELSE "else" FALSE "false" FOR "for" GAME "game"
       IF "if" IMPORT "import" IN "in" LET "let" LOOPY "loopy" MISERE "misere" MOVE "move" NOT "not"
       OR "or" PATTERN "pattern" PRINT "print" REDUCE "reduce" RETURN "return" SOLVE "solve"
       STOP "stop" TABLE "table" THEN "then" TO "to" TRUE "true" WHERE "where" WHILE "while"
       WITH "with"

/* The name `all`, straight after "stop". */
%token ALL "all"

%token LEFT_PARENTHESIS "(" RIGHT_PARENTHESIS ")" LEFT_BRACKET "[" RIGHT_BRACKET "]" LEFT_BRACE "{"
       RIGHT_BRACE "}" COMMA "," COLON ":" SEMICOLON ";" ARROW "->" ASSIGN "=" PLUS_ASSIGN "+="
       MINUS_ASSIGN "-=" BANG "!" TILDE "~"

/* The infix signs, which stay together from BARS to POWER. */
%token BARS "||" AMPERSANDS "&&" EQUAL "==" NOT_EQUAL "!=" LESS "<" LESS_EQUAL "<=" GREATER ">"
       GREATER_EQUAL ">=" THROUGH ".." UP_TO "..<" BAR "|" CARET "^" AMPERSAND "&" SHIFT_LEFT "<<"
       SHIFT_RIGHT ">>" PLUS "+" MINUS "-" STAR "*" SLASH "/" PERCENT "%" POWER "**"

%type <statements> statements rules
%type <statement> statement query rule let block body
%type <nodes> exprs clauses changes patterns types parameters interpolation
%type <node> expr primary string items comprehension clause change bound pattern bare_pattern type
             parameter parameter_list result where label
%type <operation> dots assignment
%type <flag> comma misere

%precedence "else"
%left "or" "||"
%left "and" "&&"
%precedence NEGATION
%left "==" "!=" "<" "<=" ">" ">=" "in" "not"
%nonassoc ".." "..<"
%precedence "by"
%left "|"
%left "^"
%left "&"
%left "<<" ">>"
%left "+" "-"
%left "*" "/" "%"
%precedence PREFIX
%right "**"

%%

text:
  START_FILE statements       { parser->statements = $2.first; }
| START_QUERY query semicolon { parser->statements = $2; }
| START_EXPRESSION expr       { parser->expression = $2; }
;

semicolon: %empty | ";" ;
comma: %empty { $$ = false; } | "," { $$ = true; } ;

/* Statements */

statements:
  %empty               { $$ = (struct statements){0}; }
| statements statement { $$ = statements_append($1, $2); }
| statements ";"
;

statement:
  "import" NAME   { $$ = STATEMENT(IMPORT, @$, .name = $2); }
| "import" STRING { $$ = STATEMENT(IMPORT, @$, .name = $2); }
| "def" NAME parameter_list result body
    { $$ = STATEMENT(DEF, @$, .name = $2, .parameters = $3, .result = $4, .rules = $5); }
| "game" NAME parameter_list where block
    { $$ = STATEMENT(GAME, @$, .name = $2, .parameters = $3, .where = $4, .rules = $5); }
| "loopy" "game" NAME parameter_list where block
    { $$ = STATEMENT(GAME, @$, .loopy = true, .name = $3, .parameters = $4, .where = $5, .rules = $6); }
| let
| query
| BROKEN { $$ = take_gap(parser); }
;

let: "let" bare_pattern "=" expr { $$ = STATEMENT(LET, @$, .name = $2, .exprs = $4); } ;

query:
  "solve" misere expr clauses { $$ = STATEMENT(SOLVE, @$, .misere = $2, .exprs = $3, .clauses = $4.first); }
| "table" exprs clauses       { $$ = STATEMENT(TABLE, @$, .exprs = $2.first, .clauses = $3.first); }
| "pattern" expr clauses      { $$ = STATEMENT(PATTERN, @$, .exprs = $2, .clauses = $3.first); }
| "print" exprs clauses       { $$ = STATEMENT(PRINT, @$, .exprs = $2.first, .clauses = $3.first); }
| "assert" expr clauses       { $$ = STATEMENT(ASSERT, @$, .exprs = $2, .clauses = $3.first); }
;

misere: %empty { $$ = false; } | "misere" { $$ = true; } ;
where: %empty { $$ = NULL; } | "where" expr { $$ = $2; } ;
result: %empty { $$ = NULL; } | "->" type { $$ = $2; } ;
label: %empty { $$ = NULL; } | string ;

parameter_list:
  "(" ")"                  { $$ = NULL; }
| "(" parameters comma ")" { $$ = $2.first; }
;

parameters:
  parameter                { $$ = nodes_of($1); }
| parameters "," parameter { $$ = nodes_append($1, $3); }
;

parameter:
  NAME          { $$ = NODE(PARAMETER, @$, $1); }
| NAME ":" type { $$ = NODE(PARAMETER, @$, link_nodes($1, $3)); }
;

body: block | "=" expr { $$ = STATEMENT(RETURN, @2, .exprs = $2); } ;

/* Games and functions share one kind of block; the checker knows which rules suit which. */
block: "{" rules "}" { $$ = $2.first; } ;

rules:
  %empty     { $$ = (struct statements){0}; }
| rules rule { $$ = statements_append($1, $2); }
| rules ";"
;

rule:
  let
| "move" label "to" expr clauses { $$ = STATEMENT(MOVE, @$, .label = $2, .exprs = $4, .clauses = $5.first); }
| "stop" clauses                 { $$ = STATEMENT(STOP, @$, .clauses = $2.first); }
| "stop" "all" clauses           { $$ = STATEMENT(STOP, @$, .all = true, .clauses = $3.first); }
| "reduce" "to" expr clauses     { $$ = STATEMENT(REDUCE, @$, .exprs = $3, .clauses = $4.first); }
| "return" expr clauses          { $$ = STATEMENT(RETURN, @$, .exprs = $2, .clauses = $3.first); }
| BROKEN                         { $$ = take_gap(parser); }
;

/* Clauses, patterns and types */

clauses:
  %empty         { $$ = (struct nodes){0}; }
| clauses clause { $$ = nodes_append($1, $2); }
;

clause:
  "for" bare_pattern "in" expr { $$ = NODE(FOR, @$, link_nodes($2, $4)); }
| "with" bare_pattern "=" expr { $$ = NODE(WITH, @$, link_nodes($2, $4)); }
| "if" expr                    { $$ = NODE(IF, @$, $2); }
| "while" expr                 { $$ = NODE(WHILE, @$, $2); }
;

bare_pattern: patterns { $$ = $1.first->next ? NODE(TUPLE, @$, $1.first) : $1.first; } ;

patterns:
  pattern              { $$ = nodes_of($1); }
| patterns "," pattern { $$ = nodes_append($1, $3); }
;

pattern:
  NAME
| "(" patterns comma ")" { $$ = new_group(parser, @$, $2, $3); }
| "[" patterns comma "]" { $$ = NODE(LIST, @$, $2.first); }
| "[" "]"                { $$ = NODE(LIST, @$, NULL); }
;

types:
  type           { $$ = nodes_of($1); }
| types "," type { $$ = nodes_append($1, $3); }
;

type:
  NAME
| "[" type "]"        { $$ = NODE(LIST, @$, $2); }
| "{" type "}"        { $$ = NODE(SET, @$, $2); }
| "(" types comma ")" { $$ = new_group(parser, @$, $2, $3); }
;

/* Expressions */

exprs:
  expr           { $$ = nodes_of($1); }
| exprs "," expr { $$ = nodes_append($1, $3); }
;

expr:
  primary
| "if" expr "then" expr "else" expr { $$ = NODE(CONDITIONAL, @$, link_nodes($2, link_nodes($4, $6))); }
| expr "or" expr            { $$ = BINARY(OR, @$, $1, $3); }
| expr "||" expr            { $$ = BINARY(OR, @$, $1, $3); }
| expr "and" expr           { $$ = BINARY(AND, @$, $1, $3); }
| expr "&&" expr            { $$ = BINARY(AND, @$, $1, $3); }
| "not" expr %prec NEGATION { $$ = OPERATION(PREFIX, NOT, @$, $2); }
| "!" expr %prec NEGATION   { $$ = OPERATION(PREFIX, NOT, @$, $2); }
| expr "==" expr            { $$ = COMPARE(EQUAL, @$, $1, $3); }
| expr "!=" expr            { $$ = COMPARE(NOT_EQUAL, @$, $1, $3); }
| expr "<" expr             { $$ = COMPARE(LESS, @$, $1, $3); }
| expr "<=" expr            { $$ = COMPARE(LESS_EQUAL, @$, $1, $3); }
| expr ">" expr             { $$ = COMPARE(GREATER, @$, $1, $3); }
| expr ">=" expr            { $$ = COMPARE(GREATER_EQUAL, @$, $1, $3); }
| expr "in" expr            { $$ = COMPARE(IN, @$, $1, $3); }
| expr "not" "in" expr      { $$ = COMPARE(NOT_IN, @$, $1, $4); }
| expr dots expr %prec ".." { $$ = new_operation(parser, NODE_RANGE, $2, @$, link_nodes($1, $3)); }
| expr dots expr "by" expr
    { $$ = new_operation(parser, NODE_RANGE, $2, @$, link_nodes($1, link_nodes($3, $5))); }
| expr "|" expr             { $$ = BINARY(BIT_OR, @$, $1, $3); }
| expr "^" expr             { $$ = new_xor(parser, @$, link_nodes($1, $3)); }
| expr "&" expr             { $$ = BINARY(BIT_AND, @$, $1, $3); }
| expr "<<" expr            { $$ = BINARY(SHIFT_LEFT, @$, $1, $3); }
| expr ">>" expr            { $$ = BINARY(SHIFT_RIGHT, @$, $1, $3); }
| expr "+" expr             { $$ = BINARY(ADD, @$, $1, $3); }
| expr "-" expr             { $$ = BINARY(SUBTRACT, @$, $1, $3); }
| expr "*" expr             { $$ = BINARY(MULTIPLY, @$, $1, $3); }
| expr "/" expr             { $$ = BINARY(DIVIDE, @$, $1, $3); }
| expr "%" expr             { $$ = BINARY(REMAINDER, @$, $1, $3); }
| "-" expr %prec PREFIX     { $$ = OPERATION(PREFIX, NEGATE, @$, $2); }
| "~" expr %prec PREFIX     { $$ = OPERATION(PREFIX, COMPLEMENT, @$, $2); }
| "*" expr %prec PREFIX     { $$ = OPERATION(PREFIX, NIMBER, @$, $2); }
| expr "**" expr            { $$ = BINARY(POWER, @$, $1, $3); }
;

dots: ".." { $$ = OPERATION_THROUGH; } | "..<" { $$ = OPERATION_UP_TO; } ;

primary:
  INTEGER
| NAME
| string
| "true"                          { $$ = NODE(BOOL, @$, NULL); $$->number = 1; }
| "false"                         { $$ = NODE(BOOL, @$, NULL); }
| "(" exprs comma ")"             { $$ = new_group(parser, @$, $2, $3); }
| "[" items "]"                   { $$ = NODE(LIST, @$, $2); }
| "{" items "}"                   { $$ = NODE(SET, @$, $2); }
| "[" comprehension "]"           { $$ = NODE(LIST_COMPREHENSION, @$, $2); }
| "{" comprehension "}"           { $$ = NODE(SET_COMPREHENSION, @$, $2); }
| NAME "(" items ")"              { $$ = NODE(CALL, @$, link_nodes($1, $3)); }
| NAME "(" comprehension ")"      { $$ = NODE(CALL, @$, link_nodes($1, NODE(GENERATOR, @3, $3))); }
| primary "[" expr "]"            { $$ = NODE(INDEX, @$, link_nodes($1, $3)); }
| primary "[" bound ":" bound "]" { $$ = NODE(SLICE, @$, link_nodes($1, link_nodes($3, $5))); }
| primary "[" changes comma "]"   { $$ = NODE(UPDATE, @$, link_nodes($1, $3.first)); }
;

items: %empty { $$ = NULL; } | exprs comma { $$ = $1.first; } ;

comprehension: expr clause clauses comma { $$ = link_nodes($1, link_nodes($2, $3.first)); } ;

bound: %empty { $$ = NODE(OMITTED, @$, NULL); } | expr ;

changes:
  change             { $$ = nodes_of($1); }
| changes "," change { $$ = nodes_append($1, $3); }
;

change: expr assignment expr { $$ = new_operation(parser, NODE_CHANGE, $2, @$, link_nodes($1, $3)); } ;

assignment:
  "="  { $$ = OPERATION_ASSIGN; }
| "+=" { $$ = OPERATION_ADD; }
| "-=" { $$ = OPERATION_SUBTRACT; }
;

string:
  STRING
| interpolation STRING_TAIL { $$ = NODE(INTERPOLATION, @$, nodes_append($1, $2).first); }
;

interpolation:
  STRING_HEAD expr                 { $$ = nodes_append(nodes_of($1), $2); }
| interpolation STRING_MIDDLE expr { $$ = nodes_append(nodes_append($1, $2), $3); }
;

%%

static int yyreport_syntax_error(const yypcontext_t *context, struct parser *parser) {
  yysymbol_kind_t kinds[YYNTOKENS];
  bool expected[YYNTOKENS] = {false};
  int count = yypcontext_expected_tokens(context, kinds, YYNTOKENS);
  for (int i = 0; i < count; i++) expected[kinds[i]] = true;
  reject_token(parser, expected);
}

const char *token_spelling(int kind) { return yysymbol_name((yysymbol_kind_t)kind); }
