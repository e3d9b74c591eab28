// SPDX-License-Identifier: GPL-2.0
/* The formulas of groups, evaluated by muparser. */
#include <dlfcn.h>
#include <math.h>
#include <muParserDLL.h>
#include <unistd.h>

#include "error.h"
#include "lazy.h"
#include "sheet.h"

static struct {
	TP_LAZY_POINTER(mupCreate);
	TP_LAZY_POINTER(mupSetExpr);
	TP_LAZY_POINTER(mupGetExprVarNum);
	TP_LAZY_POINTER(mupGetExprVar);
	TP_LAZY_POINTER(mupDefineVar);
	TP_LAZY_POINTER(mupEvalMulti);
	TP_LAZY_POINTER(mupError);
	TP_LAZY_POINTER(mupGetErrorMsg);
} mu;

/* The first ones in the order of tp_row_variables. */
enum input_kind { TIME, PACKAGE_TIME, CALLS, MEMORY_PEAK, QPI_PEAK, EVENT, METRIC };

struct input {
	enum input_kind kind;
	int index;
	double value;	/* where the parser reads it */
};

struct formula {
	muParserHandle_t parser;
	int input_count;
	struct input *inputs;
};

/* A formula may use the metrics before its own. */
static int find_input(const struct tp_plan *plan, int metric, const char *name, struct input *input)
{
	struct tp_suggestion suggestion = { .typed = name };
	unsigned int i;

	for (input->kind = TIME; input->kind < EVENT; input->kind++) {
		if (!strcmp(name, tp_row_variables[input->kind]))
			return 0;
		tp_suggest(&suggestion, tp_row_variables[input->kind]);
	}

	input->index = tp_plan_find_event(plan, name);
	if (input->index >= 0)
		return 0;

	input->kind = METRIC;
	input->index = tp_plan_find_metric(plan, name);
	if (input->index >= metric)
		return tp_fail(-EINVAL, "'%s' is used before it is defined", name);
	if (input->index >= 0)
		return 0;

	for (i = 0; i < plan->event_count; i++)
		tp_suggest(&suggestion, plan->events[i].name);
	while (metric--)
		tp_suggest(&suggestion, plan->metrics[metric].name);
	return tp_fail_unknown("name", &suggestion);
}

static int parser_failure(const struct formula *formula)
{
	return mu.mupError(formula->parser) ?
	       tp_fail(-EINVAL, "bad formula: %s", mu.mupGetErrorMsg(formula->parser)) : 0;
}

/* The parser would take "a = 1", meant as a comparison, for the number 1. */
static bool assigns(const char *text)
{
	const char *sign;

	for (sign = text; (sign = strchr(sign, '=')); sign++)
		if (sign[1] != '=' && (sign == text || !strchr("<>!=", sign[-1])))
			return true;
	return false;
}

static int compile(const struct tp_plan *plan, int metric, struct formula *formula)
{
	const char *name;
	int i, results;
	double *unused;

	if (assigns(plan->metrics[metric].formula))
		return tp_fail(-EINVAL, "bad formula: compare with '=='");

	formula->parser = cli_allocated(mu.mupCreate(muBASETYPE_FLOAT));
	mu.mupSetExpr(formula->parser, plan->metrics[metric].formula);
	formula->input_count = mu.mupGetExprVarNum(formula->parser);
	if (parser_failure(formula))
		return -EINVAL;

	formula->inputs = cli_allocated(calloc(formula->input_count + 1, sizeof(struct input)));
	for (i = 0; i < formula->input_count; i++) {
		mu.mupGetExprVar(formula->parser, i, &name, &unused);
		if (find_input(plan, metric, name, &formula->inputs[i]))
			return -EINVAL;
		mu.mupDefineVar(formula->parser, name, &formula->inputs[i].value);
	}

	mu.mupEvalMulti(formula->parser, &results);
	if (parser_failure(formula))
		return -EINVAL;
	if (results != 1)
		return tp_fail(-EINVAL, "bad formula: a comma splits it; write decimals as 0.5");
	return 0;
}

/*
 * muparser brings the OpenMP runtime along. If that saw the OMP_PLACES meant
 * for the command, it would pin us to one CPU, and the command with us.
 */
static int load_parser(void)
{
	static const struct tp_lazy_symbol symbols[] = {
		TP_LAZY_SYMBOL(mu, mupCreate),
		TP_LAZY_SYMBOL(mu, mupSetExpr),
		TP_LAZY_SYMBOL(mu, mupGetExprVarNum),
		TP_LAZY_SYMBOL(mu, mupGetExprVar),
		TP_LAZY_SYMBOL(mu, mupDefineVar),
		TP_LAZY_SYMBOL(mu, mupEvalMulti),
		TP_LAZY_SYMBOL(mu, mupError),
		TP_LAZY_SYMBOL(mu, mupGetErrorMsg),
		{}
	};
	char **original = environ, *empty = NULL;
	int error;

	environ = &empty;
	error = tp_lazy_load("libmuparser.so.2", symbols);
	environ = original;
	return error;
}

int sheet_init(struct sheet *sheet, struct tp_plan *plan)
{
	unsigned int i;

	sheet->plan = plan;
	sheet->formulas = cli_allocated(calloc(plan->metric_count + 1, sizeof(struct formula)));
	if (plan->metric_count && load_parser())
		return tp_fail(-ELIBACC, "formulas need muparser: %s", dlerror());

	for (i = 0; i < plan->metric_count; i++)
		if (compile(plan, i, &sheet->formulas[i]))
			return tp_fail(-EINVAL, "%s: %s", plan->metrics[i].origin,
				       topoprobe_error());
	return 0;
}

static struct figure peak_figure(const struct row *row, uint64_t peak)
{
	if (row->scope == SCOPE_BOX || row->scope == SCOPE_THREAD)
		return (struct figure){ NAN, TP_NOT_APPLICABLE };
	return peak ? (struct figure){ peak, TP_EXACT } : (struct figure){ NAN, TP_UNAVAILABLE };
}

static struct figure input_figure(const struct input *input, const struct row *row,
				  const struct figure *metrics)
{
	switch (input->kind) {
	case TIME:
		return (struct figure){ row->time_ns / 1e9, TP_EXACT };
	case PACKAGE_TIME:
		return (struct figure){ (row->all_packages_ns ?: row->time_ns) / 1e9, TP_EXACT };
	case CALLS:
		return (struct figure){ row->calls, row->calls ? TP_EXACT : TP_NOT_APPLICABLE };
	case MEMORY_PEAK:
		return peak_figure(row, row->memory_peak);
	case QPI_PEAK:
		return peak_figure(row, row->qpi_peak);
	case EVENT:
		return cell_figure(&row->cells[input->index]);
	default:
		return metrics[input->index];
	}
}

static struct figure evaluate(const struct formula *formula, const struct row *row,
			      const struct figure *metrics)
{
	struct figure result = { 0, TP_EXACT }, figure;
	double *values;
	int i;

	for (i = 0; i < formula->input_count; i++) {
		figure = input_figure(&formula->inputs[i], row, metrics);
		formula->inputs[i].value = figure.value;
		result.status = MIN(result.status, figure.status);
		if (isnan(figure.value) || figure.status <= TP_UNAVAILABLE)
			result.value = NAN;
	}
	if (isnan(result.value))
		return result;

	values = mu.mupEvalMulti(formula->parser, &i);
	if (!values || !isfinite(values[0]))
		return (struct figure){ NAN, TP_UNAVAILABLE };
	result.value = values[0];
	return result;
}

void sheet_evaluate(const struct sheet *sheet, const struct row *row, struct figure *figures)
{
	unsigned int i;

	for (i = 0; i < sheet->plan->metric_count; i++)
		figures[i] = evaluate(&sheet->formulas[i], row, figures);
}
