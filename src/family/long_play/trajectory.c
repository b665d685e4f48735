#include "family/long_play/trajectory.h"

#include "family/symbolic/estimate_expression.h"
#include "value/arithmetic.h"
#include "value/runtime.h"

enum { STATES_OBSERVED = 48, LONGEST_SPREAD = 16 };

static const struct game_header *header_of(const struct trajectory *trajectory) {
  return &trajectory->instance->game->header;
}

struct measuring {
  struct estimator *estimator;
  struct rough *coordinates;
  bool *signed_ones; /* or NULL */
  size_t count;
};

static bool measure(struct measuring *measuring, const struct type *type, int64_t reading,
                    const struct estimate *argument) {
  if (type->kind == TYPE_TUPLE) reading = (int64_t)type->count;
  if (reading == READ_BY_TYPE) {
    if (measuring->count == COORDINATE_LIMIT) return false;
    if (measuring->signed_ones)
      measuring->signed_ones[measuring->count] = type->kind == TYPE_INT && !type->natural;
    measuring->coordinates[measuring->count++] = argument->number;
    return true;
  }
  if (!rough_is_constant(argument->number) || argument->number.form.constant != reading)
    return false;
  for (int64_t i = 0; i < reading; i++) {
    struct estimate item =
        estimate_item(measuring->estimator, type, argument, rough_constant(i), type_item(type, i));
    if (!measure(measuring, type_item(type, i), READ_BY_TYPE, &item)) return false;
  }
  return true;
}

static bool measure_set(struct measuring *measuring, const struct type *type,
                        const struct estimate *set, struct rough base) {
  struct rough greatest;
  if (!estimate_greatest(measuring->estimator, type, set, &greatest)) return false;
  struct estimate excess = estimate_number(rough_add(greatest, -1, base));
  return measure(measuring, type, READ_BY_TYPE, set) &&
         measure(measuring, &type_int, READ_BY_TYPE, &excess);
}

static bool measure_all(const struct trajectory *trajectory, struct measuring *measuring,
                        const struct estimate *arguments) {
  for (size_t i = 0; i < header_of(trajectory)->parameter_count; i++) {
    const struct type *type = header_of(trajectory)->parameter_types[i];
    int64_t reading = trajectory->readings[i];
    bool fits;
    if (reading == READ_AS_CONSTANT)
      fits = arguments[i].has_word && arguments[i].word == trajectory->arguments[i];
    else if (reading == READ_WITH_GREATEST)
      fits =
          measure_set(measuring, type, &arguments[i], arguments[trajectory->viewpoint.base].number);
    else
      fits = measure(measuring, type, reading, &arguments[i]);
    if (!fits) return false;
  }
  return true;
}

bool trajectory_measure(const struct trajectory *trajectory, struct estimator *estimator,
                        const struct estimate *arguments, struct rough *coordinates) {
  return measure_all(trajectory, &(struct measuring){estimator, coordinates, NULL, 0}, arguments);
}

static struct estimate rebuild_set(struct estimator *estimator, const struct type *element,
                                   struct rough size, struct rough greatest) {
  struct collage collage = {.estimator = estimator};
  struct interval count = rough_bounds(estimator, size);
  collage_add(&collage,
              estimate_number(rough_between(element->natural ? 0 : INT64_MIN,
                                            rough_bounds(estimator, greatest).most)),
              (struct interval){wide_max(count.least - 1, 0), count.most - 1});
  collage_add(&collage, estimate_number(greatest), ONCE);
  return (struct estimate){size, .stretches = collage_finish(&collage).stretches};
}

/* The value that has the next coordinates; with none to go by, any that passes its checks. */
static struct estimate rebuild(struct estimator *estimator, const struct type *type,
                               int64_t reading, const struct rough **next) {
  struct collage collage = {.estimator = estimator};
  if (type->kind == TYPE_TUPLE) reading = (int64_t)type->count;
  for (int64_t i = 0; i < reading; i++)
    collage_add(&collage, rebuild(estimator, type_item(type, i), READ_BY_TYPE, next), ONCE);
  if (reading != READ_BY_TYPE) return collage_finish(&collage);
  struct estimate rebuilt = estimate_unknown(type);
  if (type->natural) rebuilt.number = rough_between(0, INT64_MAX);
  if (next) rebuilt.number = *(*next)++;
  if (type_is_scalar(type) || !type_holds_natural(type)) return rebuilt;
  collage_add(&collage, rebuild(estimator, type->parts[0], READ_BY_TYPE, NULL),
              rough_bounds(estimator, rebuilt.number));
  rebuilt.stretches = collage_finish(&collage).stretches;
  return rebuilt;
}

void trajectory_arguments(const struct trajectory *trajectory, struct estimator *estimator,
                          const struct rough *coordinates, struct estimate *arguments) {
  const struct game_header *header = header_of(trajectory);
  struct sketch excesses = sketch_new(estimator, header->parameter_count);
  for (size_t i = 0; i < header->parameter_count; i++) {
    const struct type *type = header->parameter_types[i];
    int64_t reading = trajectory->readings[i];
    if (reading == READ_WITH_GREATEST) {
      arguments[i].number = *coordinates++;
      excesses.slots[i].number = *coordinates++;
    } else {
      arguments[i] = reading == READ_AS_CONSTANT ? estimate_known(type, trajectory->arguments[i])
                                                 : rebuild(estimator, type, reading, &coordinates);
    }
  }
  for (size_t i = 0; i < header->parameter_count; i++)
    if (trajectory->readings[i] == READ_WITH_GREATEST)
      arguments[i] = rebuild_set(
          estimator, header->parameter_types[i]->parts[0], arguments[i].number,
          rough_add(arguments[trajectory->viewpoint.base].number, 1, excesses.slots[i].number));
}

/* NULL if the state is of another game. */
static const value *arguments_at(const struct trajectory *trajectory, struct play play,
                                 size_t depth) {
  struct state state = play.state_at(play.solver, depth);
  if (!state.ruleset || !state.ruleset->oracle) return NULL;
  struct instance *instance = as_instance(state.ruleset);
  if (instance->game != trajectory->instance->game) return NULL;
  value *arguments = runtime_scratch(machine_runtime(instance->machine),
                                     header_of(trajectory)->parameter_count, sizeof *arguments);
  instance_unpack(instance, state.key, arguments);
  return arguments;
}

static int64_t choose_reading(const struct trajectory *trajectory, size_t parameter,
                              const value *const *samples, size_t count) {
  const struct type *type = header_of(trajectory)->parameter_types[parameter];
  value start = trajectory->arguments[parameter];
  bool is_constant = !type_is_scalar(type) && trajectory->instance->fixed[parameter];
  bool spreads =
      type->kind == TYPE_LIST && type_is_flat(type) && as_list(start)->length <= LONGEST_SPREAD;
  for (size_t i = 0; i < count; i++) {
    is_constant &= samples[i][parameter] == start;
    spreads = spreads && as_list(samples[i][parameter])->length == as_list(start)->length;
  }
  if (is_constant) return READ_AS_CONSTANT;
  if (trajectory->viewpoint.reads_greatest && type->kind == TYPE_SET &&
      type->parts[0]->kind == TYPE_INT)
    return READ_WITH_GREATEST;
  return spreads ? as_list(start)->length : READ_BY_TYPE;
}

static bool measure_sample(const struct trajectory *trajectory, struct measuring *measuring,
                           const value *sample) {
  struct sketch known = sketch_new(measuring->estimator, header_of(trajectory)->parameter_count);
  for (size_t i = 0; i < known.count; i++)
    known.slots[i] = estimate_known(header_of(trajectory)->parameter_types[i], sample[i]);
  measuring->count = 0;
  return measure_all(trajectory, measuring, known.slots);
}

/* Given each coordinate's values in the order of play. */
static void follow(struct coordinate *coordinate, const wide *values, size_t count) {
  bool rises = false, falls = false;
  for (size_t i = 0; i < count; i++) {
    wide change = i ? values[i] - values[i - 1] : 0;
    rises |= change > 0;
    falls |= change < 0;
    coordinate->range = (struct interval){wide_min(coordinate->range.least, values[i]),
                                          wide_max(coordinate->range.most, values[i])};
    coordinate->step = wide_max(coordinate->step, wide_abs(change));
    coordinate->stride = binary_gcd((uint64_t)coordinate->stride, (uint64_t)wide_abs(change));
  }
  coordinate->sign = rises - falls;
}

bool trajectory_observe(struct trajectory *trajectory, struct estimator *estimator,
                        struct play play, size_t start, struct viewpoint viewpoint) {
  *trajectory = (struct trajectory){
      .viewpoint = viewpoint, .instance = as_instance(play.state_at(play.solver, start).ruleset)};
  trajectory->arguments = arguments_at(trajectory, play, start);
  const value *samples[STATES_OBSERVED];
  size_t count = 0;
  for (size_t back = STATES_OBSERVED; back > 0; back--)
    if ((back - 1) % viewpoint.plies == 0 && back <= play.end - play.first &&
        (samples[count] = arguments_at(trajectory, play, play.end - back)))
      count++;
  size_t parameters = header_of(trajectory)->parameter_count;
  int64_t *readings = runtime_scratch(estimator->prover.runtime, parameters, sizeof *readings);
  bool reads_greatest = false;
  for (size_t i = 0; i < parameters; i++) {
    readings[i] = choose_reading(trajectory, i, samples, count);
    reads_greatest |= readings[i] == READ_WITH_GREATEST;
  }
  if (reads_greatest != viewpoint.reads_greatest) return false;
  trajectory->readings = readings;

  struct rough point[COORDINATE_LIMIT];
  bool signed_ones[COORDINATE_LIMIT];
  wide values[COORDINATE_LIMIT][STATES_OBSERVED];
  struct measuring measuring = {estimator, point, signed_ones, 0};
  for (size_t i = 0; i < count; i++) {
    if (!measure_sample(trajectory, &measuring, samples[i])) return false;
    for (size_t at = 0; at < measuring.count; at++) values[at][i] = point[at].form.constant;
  }
  if (!measure_sample(trajectory, &measuring, trajectory->arguments)) return false;
  trajectory->count = measuring.count;
  bool moves = false;
  for (size_t at = 0; at < trajectory->count; at++) {
    wide first = point[at].form.constant;
    trajectory->coordinates[at] =
        (struct coordinate){first, {first, first}, .may_be_negative = signed_ones[at]};
    follow(&trajectory->coordinates[at], values[at], count);
    moves |= trajectory->coordinates[at].sign != 0;
  }
  return moves;
}
