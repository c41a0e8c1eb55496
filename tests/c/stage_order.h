// What stage.c and stage_order.c need of each other.
#ifndef TESTS_STAGE_ORDER_H
#define TESTS_STAGE_ORDER_H

#include "stage.h"

pg_ratio any_ratio(trial *run);

// The count of roles if the actor has none.
int32_t first_role(const stage *self, const actor *who);
void drop_role(stage *self, int32_t i);

// Adds it with any z, y_sort and group.
void add_placed(stage *self, actor *who);

// Where the role's scene point (0, 0) is on the screen.
pg_point view_of(const role *part, pg_point view);
bool is_hidden(const role *part);

// `sequence` gets the numbers of the roles, bottom first.
void put_in_order(const role *roles, int32_t count, pg_point view, int32_t *sequence);

#endif
