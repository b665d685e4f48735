/* The tokens. The scanner reads one byte for each character, as syntax/characters.h folds them,
   and `parser->lexeme` follows along in the real text. */

%option reentrant bison-bridge noyywrap nounput noinput nodefault never-interactive 8bit warn
%option noyyalloc noyyrealloc noyyfree prefix="gamec_" outfile="lex.yy.c"
%option extra-type="struct parser *"

%top{
#include "parser.h"
#include "syntax/characters.h"

#define YYSTYPE GAMEC_STYPE
}

%{
#define YY_USER_ACTION advance_lexeme(parser, (size_t)yyleng);
#define YY_FATAL_ERROR(message) \
  ((void)yy_fatal_error, fail(yyget_extra(yyscanner)->context, NOWHERE, "%s", message))
#define HABIT(problem, hint) reject_lexeme(parser, problem, hint)
%}

%x STRING

LETTER      [A-Za-z_\x80]
WORD        [A-Za-z_0-9\x80\x81]
BLANK       [ \t\f\v]
OPEN_QUOTE  ["\x82\x84]
CLOSE_QUOTE ["\x83\x84]

%%

%{
  struct parser *parser = yyextra;
%}

^{BLANK}+       start_line(parser, yytext);
{BLANK}+
\n              { if (parser->interpolating) reject_unclosed_string(parser); start_line(parser, ""); }
#.*             if (parser->interpolating) HABIT("cannot stand between braces in a string", "");

{LETTER}{WORD}* {
                  int keyword = keyword_kind(yytext);
                  if (keyword) return keyword;
                  yylval->node = name_node(parser);
                  return TOKEN_NAME;
                }
[0-9]{WORD}*    { yylval->node = integer_node(parser, yytext); return TOKEN_INTEGER; }

"("             return TOKEN_LEFT_PARENTHESIS;
")"             return TOKEN_RIGHT_PARENTHESIS;
"["             return TOKEN_LEFT_BRACKET;
"]"             return TOKEN_RIGHT_BRACKET;
[{\x85]         return TOKEN_LEFT_BRACE;
[}\x86]         {
                  if (!closes_interpolation(parser)) return TOKEN_RIGHT_BRACE;
                  resume_string(parser);
                  BEGIN STRING;
                }
","             return TOKEN_COMMA;
":"             return TOKEN_COLON;
";"             return TOKEN_SEMICOLON;
"->"            return TOKEN_ARROW;
"="             return TOKEN_ASSIGN;
"+="            return TOKEN_PLUS_ASSIGN;
"-="            return TOKEN_MINUS_ASSIGN;
"||"            return TOKEN_BARS;
"&&"            return TOKEN_AMPERSANDS;
"!"             return TOKEN_BANG;
"=="            return TOKEN_EQUAL;
"!="|\x89       return TOKEN_NOT_EQUAL;
"<"             return TOKEN_LESS;
"<="|\x87       return TOKEN_LESS_EQUAL;
">"             return TOKEN_GREATER;
">="|\x88       return TOKEN_GREATER_EQUAL;
".."            return TOKEN_THROUGH;
"..<"           return TOKEN_UP_TO;
"|"             return TOKEN_BAR;
"^"             return TOKEN_CARET;
"&"             return TOKEN_AMPERSAND;
"<<"            return TOKEN_SHIFT_LEFT;
">>"            return TOKEN_SHIFT_RIGHT;
"+"             return TOKEN_PLUS;
"-"             return TOKEN_MINUS;
"*"             return TOKEN_STAR;
"/"             return TOKEN_SLASH;
"%"             return TOKEN_PERCENT;
"**"            return TOKEN_POWER;
"~"             return TOKEN_TILDE;

\x8c            return TOKEN_BROKEN;

{OPEN_QUOTE}    { open_string(parser, yytext[0]); BEGIN STRING; }

<STRING>{
[^"\x83\x84\\{\n\x8b]+  extend_string(parser);
\\n             text_append(&parser->literal, "\n");
\\t             text_append(&parser->literal, "\t");
\\["\\{}]       text_append(&parser->literal, yytext + 1);
\\[^\n\x8b]?    HABIT("is not an escape", "the escapes are \\n \\t \\\" \\\\ \\{ \\}");
"{"             { BEGIN INITIAL; return end_string_part(parser, false, &yylval->node); }
{CLOSE_QUOTE}   {
                  if (closes_string(parser, yytext[0])) {
                    BEGIN INITIAL;
                    return end_string_part(parser, true, &yylval->node);
                  }
                  extend_string(parser);
                }
\x8b            reject_character(parser);
\n              reject_unclosed_string(parser);
<<EOF>>         reject_unclosed_string(parser);
}

 /* Habits from other languages */
"//"            HABIT("is neither a comment nor an operator", "a comment starts with '#', and '/' already rounds down");
"/*"            HABIT("does not start a comment", "a comment runs from '#' to the end of the line");
"\"\"\""        HABIT("does not start a comment or a long string", "a comment starts with '#', and a string stays on one line");
"."[0-9]+       HABIT("is neither an integer nor an index", "a tuple's part is t[0]; an octal code is a string, as in \".07\"");
[0-9][0-9_]*"."[0-9]{WORD}* HABIT("has a decimal point, but all numbers are integers", "scale it, as in x * 3 / 2; an octal code is a string, as in \"0.77\"");
[0-9]+[eE][-+][0-9]+ HABIT("has a sign in its exponent", "all numbers are integers, as in 1e9");
"."{LETTER}{WORD}* HABIT("is a method or a field, and values have neither", "call a function, as in len(xs)");
"..."|"..="     HABIT("is not an operator", "a..b includes b, and a..<b does not");
"==="           HABIT("is not an operator", "write '=='");
"!=="|"<>"|"~=" HABIT("is not an operator", "write '!='");
"=<"            HABIT("is not an operator", "write '<='");
"=>"            HABIT("is not an operator", "write '>=' to compare; a function is 'def f(x) = ...'");
":="            HABIT("is not an operator", "write 'let NAME = ...', or the clause 'with NAME = ...'");
"++"            HABIT("is not an operator", "a name never changes; '+' adds numbers and joins lists");
("*"|"**"|"/"|"%"|"^"|"|"|"&"|"<<"|">>")"=" HABIT("is not an operator", "a name never changes; a changed copy of a list takes '=', '+=' or '-='");
"::"            HABIT("is not part of a slice, which has no step", "use reversed(xs), or [xs[i] for i in 0..<len(xs) by 2]");
"?"             HABIT("is not an operator", "write 'if c then a else b'");
['`]            HABIT("does not start a string", "strings take double quotes: \"...\"");
\\              HABIT("is not needed to go on to the next line", "a statement may span lines as it is");

.               reject_character(parser);
<<EOF>>         {
                  if (parser->interpolating) reject_unclosed_string(parser);
                  advance_lexeme(parser, 0);
                  return TOKEN_END;
                }

%%

/* It starts where `parser->lexeme` ends. A gap is one character and then blanks, so that the layout
   after it is kept. */
void scanner_start(struct parser *parser) {
  const struct source *source = parser->source;
  char *folded = arena_allocate(&parser->scratch, source->length - parser->lexeme.end + 2, 1);
  size_t count = 0;
  const struct gap *gap = parser->gap;
  for (size_t at = parser->lexeme.end; at < source->length;) {
    struct character character = character_at(source->text + at, source->length - at);
    if (gap && at >= gap->statement.span.end) gap = gap->next;
    if (gap && at == gap->statement.span.start) character.folded = CLASS_GAP;
    if (gap && at > gap->statement.span.start && !is_blank((char)character.folded))
      character.folded = ' ';
    folded[count++] = (char)character.folded;
    at += character.length;
    context_poll(parser->context);
  }
  yylex_init_extra(parser, &parser->scanner);
  yy_scan_buffer(folded, count + 2, parser->scanner);
}

void scanner_leave_string(struct parser *parser) {
  struct yyguts_t *yyg = parser->scanner;
  BEGIN INITIAL;
  parser->interpolating = false;
  if (parser->source->text[parser->lexeme.start] == '\n') start_line(parser, "");
}

/* The scanner lives in an arena, so that a failure may unwind through it. */
void *yyalloc(yy_size_t size, yyscan_t scanner) {
  return arena_allocate(&yyget_extra(scanner)->scratch, size, 1);
}

/* Only a scanner that refills or stacks its buffers would resize anything. */
void *yyrealloc(void *block, yy_size_t size, yyscan_t scanner) {
  (void)block, (void)size, (void)scanner;
  return NULL;
}

void yyfree(void *block, yyscan_t scanner) { (void)block, (void)scanner; }
