#include "report/pattern.h"

#include "base/order.h"
#include "base/text.h"
#include "pattern/domain.h"
#include "report/visible.h"

#include <inttypes.h>
#include <string.h>

enum { SHOWN_EXCEPTION_LIMIT = 48 };

static void write_line(struct output *output, const char *label, const char *text) {
  output_string(output, label);
  output_visible(output, text);
  output_end_line(output);
}

static void write_value(struct output *output, enum value_form form, int64_t number) {
  char buffer[VALUE_TEXT_SIZE];
  output_string(output, pattern_value_text(form, number, buffer));
}

static void write_periodicity(struct output *output, const struct setting *setting,
                              struct periodicity periodicity) {
  output_format(output, "period %" PRId64, periodicity.period);
  if (periodicity.saltus) output_format(output, " and saltus %" PRId64, periodicity.saltus);
  output_string(output, " from ");
  output_visible(output, setting->names[0]);
  output_format(output, " = %" PRId64 " on", periodicity.preperiod);
}

static void write_exceptions(struct output *output, const struct claim *claim) {
  const struct cycle *cycle = claim->cycle;
  size_t count = claim->exceptions->count;
  bool complete = claim->exceptions->complete;
  if (cycle->preperiod == cycle->first) return;
  if (complete)
    output_format(output, "  %zu exception%s: ", count, plural(count));
  else
    output_format(output, "  at least %zu exceptions: ", count + 1);
  size_t shown = lesser(count, SHOWN_EXCEPTION_LIMIT);
  for (size_t i = 0; i < shown; i++) {
    int64_t n = claim->exceptions->places[i];
    output_format(output, "%s%" PRId64 " -> ", i ? ", " : "", n);
    write_value(output, claim->form, cycle->at(cycle->source, n));
  }
  if (shown < count || !complete) {
    output_format(output, "%s..., %" PRId64 " -> ", shown ? ", " : "", cycle->preperiod - 1);
    write_value(output, claim->form, cycle->at(cycle->source, cycle->preperiod - 1));
  }
  output_end_line(output);
}

/* Each of the lines ends in a newline. */
static void write_lines(struct output *output, const char *indent, const char *lines) {
  for (const char *line = lines; *line; line = strchr(line, '\n') + 1) {
    output_string(output, indent);
    output_bytes(output, line, strcspn(line, "\n"));
    output_end_line(output);
  }
}

static void write_heading(struct output *output, const struct setting *setting,
                          const struct claim *claim, const char *topic) {
  bool proved = claim->certainty == CERTAINTY_PROVED;
  output_styled(output, proved ? STYLE_WINNING : STYLE_WARNING, proved ? "proved" : "conjecture");
  output_format(output, "%s: ", topic);
  output_visible(output, claim->subject);
  if (proved || !claim->formula.text) {
    output_string(output, claim->periodicity.period ? " has "
                          : claim->overflowing
                              ? " has no formula that 64 bits can work out up to 1e18"
                              : " has a formula too long to show");
    if (claim->periodicity.period) write_periodicity(output, setting, claim->periodicity);
  } else {
    output_string(output, " = ");
    output_visible(output, claim->formula.operand);
  }
  output_end_line(output);
  write_line(output, proved ? "  by " : "  ", claim->reason);
}

static void write_domain(struct output *output, const struct setting *setting,
                         const struct facts *domain) {
  output_string(output, "  no step overflows");
  for (size_t i = 0; i < setting->variable_count; i++) {
    struct range range = domain->variables[i];
    output_string(output, " for ");
    output_visible(output, setting->names[i]);
    output_format(output, " in %" PRId64 "..", (int64_t)range.least);
    if (range.most == CONTEST_SIZE)
      output_string(output, "1e18");
    else
      output_integer(output, (int64_t)range.most);
  }
  write_line(output, "", ", if the value fits in 64 bits");
}

static void write_claim(struct output *output, const struct setting *setting,
                        const struct claim *claim, const char *topic) {
  bool proved = claim->certainty == CERTAINTY_PROVED;
  write_heading(output, setting, claim, topic);
  if (!proved && claim->formula.text && claim->periodicity.period) {
    output_string(output, "  ");
    write_periodicity(output, setting, claim->periodicity);
    output_end_line(output);
  }
  /* With a period of 1, as in `60 / n`, the layout would only list the table again. */
  if (claim->cycle && (proved || !claim->formula.text || claim->cycle->period > 1)) {
    write_periods(output, claim);
    write_exceptions(output, claim);
  }
  if (claim->overflowing)
    write_line(output, "  with integers of any size it would be ", claim->overflowing);
  if (!claim->formula.text) return;
  if (proved) write_line(output, "  formula: ", claim->formula.text);
  write_lines(output, "  here ", claim->formula.glosses);
  write_domain(output, setting, &claim->domain);
  write_line(output, claim->form == FORM_OUTCOME ? "  in C, with P 0, N 1 and D 2: " : "  in C: ",
             claim->formula.c);
  write_lines(output, "    ", claim->formula.c_helpers);
  write_line(output, "", claim->assertion);
}

static void write_tuple(struct output *output, const struct setting *setting,
                        const struct row *row) {
  bool several = setting->variable_count > 1;
  for (size_t i = 0; i < setting->variable_count; i++) {
    output_string(output, i ? ", " : several ? "(" : "");
    if (row)
      output_integer(output, row->variables[i]);
    else
      output_visible(output, setting->names[i]);
  }
  if (several) output_character(output, ')');
}

static void write_places(struct output *output, const struct setting *setting,
                         const struct row *rows, size_t count) {
  output_string(output, " at ");
  write_tuple(output, setting, NULL);
  for (size_t i = 0; i < count; i++) {
    output_string(output, i ? ", " : " = ");
    write_tuple(output, setting, &rows[i]);
  }
}

static void write_losing(struct output *output, const struct pattern *pattern) {
  size_t count = pattern->summary->losing_count;
  size_t shown = lesser(count, LISTED_LOSING_LIMIT);
  output_format(output, "  %zu losing position%s", count, plural(count));
  if (count) write_places(output, &pattern->setting, pattern->summary->losing, shown);
  if (shown < count) output_string(output, ", ...");
  output_end_line(output);
}

static void write_summary(struct output *output, const struct pattern *pattern) {
  const struct summary *summary = pattern->summary;
  if (summary->shows_losing) write_losing(output, pattern);
  if (pattern->values.form == FORM_INTEGER) {
    output_format(output, "  largest value %" PRId64 ", first", summary->largest.value);
    write_places(output, &pattern->setting, &summary->largest, 1);
    output_end_line(output);
  }
  for (size_t i = 0; i < summary->commonest_count; i++) {
    size_t count = summary->commonest[i].count;
    output_string(output, i ? ", " : "  commonest values: ");
    write_value(output, pattern->values.form, summary->commonest[i].value);
    output_format(output, " (%zu row%s)", count, plural(count));
  }
  output_end_line(output);
}

void write_pattern_text(struct output *output, const struct pattern *pattern) {
  if (pattern->values.certainty != CERTAINTY_NONE) {
    write_claim(output, &pattern->setting, &pattern->values, "");
    return;
  }
  output_styled(output, STYLE_STRONG, "no pattern");
  output_string(output, " in ");
  output_visible(output, pattern->values.subject);
  write_line(output, ": ", pattern->values.reason);
  if (pattern->summary) write_summary(output, pattern);
  if (pattern->winners.certainty != CERTAINTY_NONE)
    write_claim(output, &pattern->setting, &pattern->winners, " about who wins");
}
