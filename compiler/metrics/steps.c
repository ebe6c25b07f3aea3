#include "metrics/steps.h"
#include "core/tables.h"

static uint64_t bits_of(double value)
{
	uint64_t bits;

	memcpy(&bits, &value, sizeof(bits));
	return bits;
}

static size_t hash_of(const struct step *step)
{
	uint64_t key;

	if (step->kind == STEP_OPERATION)
		key = (uint64_t)step->operands[0]->index << 24 ^ step->operands[1]->index << 4 ^
		      step->operation;
	else if (step->kind == STEP_INPUT)
		key = evcc_hash_name(step->text.at, step->text.length);
	else
		key = bits_of(step->constant);
	return (size_t)((key ^ key >> 40) * UINT64_C(0x9e3779b97f4a7c15) >> 40);
}

static bool are_equal(const struct step *a, const struct step *b)
{
	if (a->kind != b->kind)
		return false;
	if (a->kind == STEP_OPERATION)
		return a->operation == b->operation && a->operands[0] == b->operands[0] &&
		       a->operands[1] == b->operands[1];
	if (a->kind == STEP_INPUT)
		return a->input_kind == b->input_kind && text_equal(a->text, b->text);
	return bits_of(a->constant) == bits_of(b->constant);
}

static struct step **slot_for(const struct step_builder *builder, const struct step *step)
{
	for (size_t at = hash_of(step);; at++) {
		struct step **slot = &builder->slots[at & (builder->slot_count - 1)];

		if (!*slot || are_equal(*slot, step))
			return slot;
	}
}

static void grow(struct step_builder *builder)
{
	builder->slot_count = builder->slot_count ? builder->slot_count * 4 : 1024;
	builder->slots = NEW_ARRAY(builder->scratch, struct step *, builder->slot_count);
	for (size_t i = 0; i < builder->set->steps.count; i++)
		*slot_for(builder, builder->set->steps.items[i]) = builder->set->steps.items[i];
}

static const struct step *intern(struct step_builder *builder, struct step *step)
{
	struct step **slot;

	if (builder->set->steps.count * 2 >= builder->slot_count)
		grow(builder);
	slot = slot_for(builder, step);
	if (!*slot) {
		if (step->kind == STEP_INPUT && step->text.at != step->event.at)
			step->text.at = text_string(builder->arena, step->text);
		step->index = (uint32_t)builder->set->steps.count;
		*slot = arena_copy(builder->arena, step, sizeof(*step));
		*LIST_ADD(builder->arena, &builder->set->steps) = *slot;
	}
	return *slot;
}

const struct step *step_of_constant(struct step_builder *builder, double value)
{
	return intern(builder, &(struct step){.kind = STEP_CONSTANT, .constant = value});
}

const struct step *step_of_input(struct step_builder *builder, enum evcc_input_kind kind,
				 struct text text, struct text event, bool is_uncore)
{
	return intern(builder, &(struct step){.kind = STEP_INPUT,
					      .input_kind = (uint8_t)kind,
					      .is_uncore = is_uncore,
					      .text = text,
					      .event = event});
}

const struct step *step_of_operation(struct step_builder *builder, enum evcc_operation operation,
				     const struct step *left, const struct step *right)
{
	return intern(builder, &(struct step){.kind = STEP_OPERATION,
					      .operation = (uint8_t)operation,
					      .operands = {left, right}});
}

/* Taking the newest out first leaves no gap in the way to an older one. */
void steps_undo(struct step_builder *builder, size_t count)
{
	while (builder->set->steps.count > count)
		*slot_for(builder, builder->set->steps.items[--builder->set->steps.count]) = NULL;
}
