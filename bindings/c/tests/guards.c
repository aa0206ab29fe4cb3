// Tests that bad arguments fail with a message, and that objects can be freed in any order.

#include <math.h>
#include <string.h>
#include <wayfare.h>

#include "expect.h"

#define OK(call) EXPECT((call) == WAYFARE_CODE_OK)
#define REFUSED(call, code, words) EXPECT((call) == WAYFARE_CODE_##code && strstr(wayfare_message(), words))
#define IS_NULL(call) REFUSED(call, BAD_INPUT, "NULL")

static const wayfare_point A = {0, 0, 0}, B = {3, 0, 0};

static wayfare_map *room(void) {
    wayfare_map *map = NULL;
    OK(wayfare_map_from_chars("..#...#.....", 12, 4, 3, &map));
    return map;
}

static void null_handles(void) {
    wayfare_map *map = NULL;
    const wayfare_answer *answer = NULL;
    wayfare_bytes *bytes = NULL;
    wayfare_points *points = NULL;
    wayfare_field *field = NULL;
    wayfare_flow *flow = NULL;
    wayfare_search *search = NULL;
    wayfare_scheduler *scheduler = NULL;
    wayfare_explanation *why = NULL;
    wayfare_shape shape;
    wayfare_move move;
    uint64_t number = 0;
    uint32_t node = 0;
    size_t count = 0;
    bool flag = false;
    IS_NULL(wayfare_map_open(NULL, NULL, &map));
    IS_NULL(wayfare_map_read(NULL, 3, NULL, NULL, &map));
    IS_NULL(wayfare_map_from_chars(NULL, 1, 1, 1, &map));
    IS_NULL(wayfare_map_from_walls(NULL, 1, 1, 1, 0, &map));
    IS_NULL(wayfare_map_from_costs(NULL, 1, 1, 1, 0, &map));
    IS_NULL(wayfare_map_from_edges(2, true, NULL, 2, NULL, 0, NULL, 0, NULL, 0, NULL, &map));
    IS_NULL(wayfare_map_from_polygons(2, NULL, 6, NULL, 3, NULL, 0, NULL, 0, &map));
    IS_NULL(wayfare_map_copy(NULL, &map));
    IS_NULL(wayfare_map_shape(NULL, &shape));
    IS_NULL(wayfare_map_version(NULL, &number));
    IS_NULL(wayfare_map_info(NULL, &bytes));
    IS_NULL(wayfare_map_prepare(NULL, NULL));
    IS_NULL(wayfare_map_save(NULL, &bytes));
    IS_NULL(wayfare_map_node(NULL, "a", &node));
    IS_NULL(wayfare_map_node_at(NULL, A, &node));
    IS_NULL(wayfare_map_geojson(NULL, &A, 1, &bytes));
    IS_NULL(wayfare_map_id(NULL, 0, &bytes));
    IS_NULL(wayfare_map_ids(NULL, &bytes));
    IS_NULL(wayfare_map_set(NULL, &A, 1, '#'));
    IS_NULL(wayfare_map_set_cost(NULL, &A, 1, 2));
    IS_NULL(wayfare_map_fill(NULL, A, B, '#'));
    IS_NULL(wayfare_map_fill_cost(NULL, A, B, 2));
    IS_NULL(wayfare_map_link(NULL, A, B, 1));
    IS_NULL(wayfare_map_unlink(NULL, A, B));
    IS_NULL(wayfare_map_set_passage(NULL, A, B, "open"));
    IS_NULL(wayfare_map_add_obstacle(NULL, &A, 1, 0, &number));
    IS_NULL(wayfare_map_remove_obstacle(NULL, 0));
    IS_NULL(wayfare_options_set(NULL, "moves", "4"));
    IS_NULL(wayfare_options_set_number(NULL, "moves", 4));
    IS_NULL(wayfare_options_set_cost(NULL, "w", 4));
    IS_NULL(wayfare_options_set_overlay(NULL, NULL, NULL, 0));
    IS_NULL(wayfare_options_set_arc_overlay(NULL, NULL, NULL, NULL, 0));
    IS_NULL(wayfare_options_set_cancel(NULL, NULL));
    IS_NULL(wayfare_cancel_new(NULL));
    IS_NULL(wayfare_cancel_raise(NULL));
    IS_NULL(wayfare_answer_buffer_new(NULL));
    IS_NULL(wayfare_path(NULL, A, B, NULL, &answer));
    IS_NULL(wayfare_searcher_path(NULL, NULL, A, &B, 1, NULL, &answer));
    IS_NULL(wayfare_explain(NULL, A, &B, 1, NULL, NULL, &why));
    IS_NULL(wayfare_search_new(NULL, A, &B, 1, NULL, &search));
    IS_NULL(wayfare_search_step(NULL, 1, &flag));
    IS_NULL(wayfare_search_answer(NULL, &answer));
    IS_NULL(wayfare_search_path_so_far(NULL, &points));
    IS_NULL(wayfare_scheduler_new(NULL, &scheduler));
    IS_NULL(wayfare_scheduler_submit(NULL, 1, A, &B, 1, NULL, 0));
    IS_NULL(wayfare_scheduler_cancel(NULL, 1));
    IS_NULL(wayfare_scheduler_tick(NULL, 1));
    IS_NULL(wayfare_scheduler_pending(NULL, &count));
    IS_NULL(wayfare_scheduler_is_pending(NULL, 1, &flag));
    IS_NULL(wayfare_scheduler_poll(NULL, &number, &answer));
    IS_NULL(wayfare_scheduler_path_so_far(NULL, 1, &points));
    IS_NULL(wayfare_range(NULL, A, 1, NULL, &field));
    IS_NULL(wayfare_flow_new(NULL, &B, 1, NULL, &flow));
    IS_NULL(wayfare_flow_update(NULL));
    IS_NULL(wayfare_flow_at(NULL, A, &move));
    IS_NULL(wayfare_flow_field(NULL, &field));
    IS_NULL(wayfare_mesh_range_cost(NULL, A, &move.cost));
    IS_NULL(wayfare_mesh_range_path_to(NULL, A, &points));
    EXPECT(!map && !answer && !bytes && !points && !field && !flow && !search && !scheduler && !why);
    wayfare_free(NULL);
}

static void wrong_arguments(void) {
    wayfare_map *map = room(), *other = NULL;
    const wayfare_answer *answer = NULL;
    const uint8_t walls[4] = {0};
    const uint32_t triangle[3] = {0, 1, 7};
    const double numbers[6] = {0, 0, 1, 0, 0, 1}, negative = -1;
    const wayfare_point far = {9, 0, 0}, half = {0.5, 0, 0}, nowhere = {NAN, 0, 0};
    IS_NULL(wayfare_path(map, A, B, NULL, NULL));
    IS_NULL(wayfare_searcher_path(NULL, map, A, NULL, 1, NULL, &answer));
    REFUSED(wayfare_searcher_path(NULL, map, A, NULL, 0, NULL, &answer), BAD_INPUT, "no goal");
    REFUSED(wayfare_searcher_path(NULL, map, A, &B, SIZE_MAX, NULL, &answer), BAD_INPUT, "length");
    REFUSED(wayfare_path(map, A, far, NULL, &answer), OUT_OF_BOUNDS, "4x3");
    REFUSED(wayfare_path(map, half, B, NULL, &answer), BAD_INPUT, "whole");
    REFUSED(wayfare_path(map, nowhere, B, NULL, &answer), BAD_INPUT, "NaN");
    REFUSED(wayfare_map_from_walls(walls, 4, 3, 2, 0, &other), BAD_INPUT, "3x2");
    EXPECT(wayfare_map_from_walls(walls, 4, SIZE_MAX, SIZE_MAX, 0, &other) == WAYFARE_CODE_BAD_INPUT);
    REFUSED(wayfare_map_from_edges(0, true, triangle, 3, NULL, 0, NULL, 0, NULL, 0, NULL, &other), BAD_INPUT, "two");
    REFUSED(wayfare_map_from_edges(0, true, triangle, 2, &negative, 1, NULL, 0, NULL, 0, NULL, &other), INVALID_COST,
            "-1");
    REFUSED(wayfare_map_from_polygons(2, numbers, 6, triangle, 3, NULL, 0, NULL, 0, &other), BAD_INPUT, "vertex 7");
    REFUSED(wayfare_map_open("\xff", NULL, &other), BAD_INPUT, "UTF-8");
    REFUSED(wayfare_map_open("no such.txt", NULL, &other), BAD_INPUT, "no such.txt");
    EXPECT(!other && !answer && !strcmp(wayfare_status_name(99), ""));
    wayfare_free(map);
}

static void wrong_fleet_arguments(void) {
    wayfare_map *map = room();
    wayfare_fleet_plan *plan = NULL;
    wayfare_fleet_planner *planner = NULL;
    wayfare_fleet *fleet = NULL;
    wayfare_fleet_ids *ids = NULL;
    wayfare_reservations *reservations = NULL;
    const wayfare_points no_points = {NULL, 2};
    uint32_t id = 0;
    IS_NULL(wayfare_plan_fleet(NULL, &A, 1, &B, 1, NULL, NULL, NULL, 1, &plan));
    IS_NULL(wayfare_plan_fleet(map, &A, 1, NULL, 1, NULL, NULL, NULL, 1, &plan));
    IS_NULL(wayfare_fleet_planner_new(map, NULL, 1, &B, 1, NULL, &planner));
    IS_NULL(wayfare_fleet_planner_run(NULL, NULL));
    IS_NULL(wayfare_fleet_new(NULL, NULL, &fleet));
    IS_NULL(wayfare_fleet_step(NULL, &ids));
    IS_NULL(wayfare_reservations_release(NULL, 0));
    OK(wayfare_fleet_new(map, NULL, &fleet));
    OK(wayfare_reservations_new(map, NULL, &reservations));
    wayfare_free(map);
    IS_NULL(wayfare_fleet_follow(fleet, &no_points, 1, &ids));
    OK(wayfare_fleet_add(fleet, A, &id));
    REFUSED(wayfare_fleet_agents(fleet, NULL, 0), BAD_INPUT, "room for 0 of 1");
    REFUSED(wayfare_reservations_path(reservations, A, B, 0, 7, &plan), BAD_INPUT, "stay or leave");
    REFUSED(wayfare_reservations_reserve(reservations, &A, 1, UINT32_MAX, WAYFARE_AT_END_STAY, &id), BAD_INPUT, "limit");
    EXPECT(!plan && !planner && !ids);
    wayfare_free(fleet);
    wayfare_free(reservations);
}

static void a_refused_option_changes_nothing(void) {
    wayfare_map *map = room();
    wayfare_options *options = NULL;
    const wayfare_answer *answer = NULL;
    OK(wayfare_options_new(&options));
    OK(wayfare_options_set(options, "moves", "4"));
    REFUSED(wayfare_options_set(options, "wieght", "2"), INVALID_OPTION, "weight");
    REFUSED(wayfare_options_set_number(options, "weight", -1), INVALID_OPTION, "weight");
    OK(wayfare_path(map, A, B, options, &answer));
    EXPECT(answer->cost == 7 && answer->path_length == 8 && answer->quality == WAYFARE_QUALITY_EXACT);
    // The goals may be those of the answer that is about to be replaced.
    OK(wayfare_searcher_path(NULL, map, B, answer->path, 1, options, &answer));
    EXPECT(answer->cost == 7 && answer->path[7].x == 0);
    wayfare_free(options);
    wayfare_free(map);
}

static void handles_outlive_their_map(void) {
    wayfare_map *map = room();
    wayfare_search *search = NULL;
    wayfare_scheduler *scheduler = NULL;
    wayfare_flow *flow = NULL;
    const wayfare_answer *answer = NULL;
    wayfare_move move;
    uint64_t key = 0;
    bool done = false;
    OK(wayfare_search_new(map, A, &B, 1, NULL, &search));
    OK(wayfare_scheduler_new(map, &scheduler));
    OK(wayfare_flow_new(map, &B, 1, NULL, &flow));
    wayfare_free(map);
    while (!done) OK(wayfare_search_step(search, 1, &done));
    OK(wayfare_search_answer(search, &answer));
    wayfare_free(search);
    const double cost = answer->cost;
    OK(wayfare_scheduler_submit(scheduler, 5, A, &B, 1, NULL, 0));
    OK(wayfare_scheduler_tick(scheduler, 1000));
    OK(wayfare_scheduler_poll(scheduler, &key, &answer));
    EXPECT(key == 5 && answer->cost == cost);
    OK(wayfare_flow_update(flow));
    OK(wayfare_flow_at(flow, A, &move));
    EXPECT(fabs(move.cost - cost) < 1e-6);
    wayfare_free(scheduler);
    wayfare_free(flow);
}

static void a_buffer_keeps_its_answer_and_its_message(void) {
    wayfare_map *map = room();
    wayfare_answer_buffer *buffer = NULL;
    const wayfare_answer *kept = NULL, *lent = NULL;
    const wayfare_point near = {1, 0, 0}, far = {9, 0, 0};
    OK(wayfare_answer_buffer_new(&buffer));
    REFUSED(wayfare_path_into(NULL, map, A, &far, 1, NULL, buffer, &kept), OUT_OF_BOUNDS, "4x3");
    OK(wayfare_path_into(NULL, map, A, &B, 1, NULL, buffer, &kept));
    // Another fiber on this thread replaces the thread's answer and message.
    OK(wayfare_path(map, A, near, NULL, &lent));
    IS_NULL(wayfare_path(NULL, A, B, NULL, &lent));
    EXPECT(lent->path_length == 2 && kept->path_length == 7 && kept->path[6].x == 3);
    EXPECT(strstr(wayfare_answer_buffer_message(buffer), "4x3") && !strcmp(wayfare_answer_buffer_message(NULL), ""));
    wayfare_free(buffer);
    wayfare_free(map);
}

static void messages_spell_options_as_asked(void) {
    wayfare_options *options = NULL;
    OK(wayfare_options_new(&options));
    REFUSED(wayfare_options_set_number(options, "maxCost", -1), INVALID_OPTION, "max_cost cannot be -1");
    wayfare_bytes *camel = wayfare_copy_message(WAYFARE_SPELLING_CAMEL), *unknown = wayfare_copy_message(99);
    REFUSED(wayfare_options_set(options, "maxKost", "1"), INVALID_OPTION, "maxKost");
    EXPECT(strstr(camel->data, "maxCost cannot be -1") && strstr(unknown->data, "max_cost cannot be -1"));
    wayfare_free(camel);
    wayfare_free(unknown);
    wayfare_free(options);
}

static void warnings_wait_in_a_queue(void) {
    const char roads[] = "source,target,lanes\na,b,5\n";
    wayfare_map *map = NULL;
    wayfare_queue_warnings();
    OK(wayfare_map_read(roads, sizeof roads - 1, "roads.csv", NULL, &map));
    const char *warning = wayfare_next_warning();
    EXPECT(warning != NULL && strstr(warning, "weight 1") != NULL && wayfare_next_warning() == NULL);
    wayfare_on_warning(NULL, NULL);
    EXPECT(wayfare_map_save_file(map, NULL) == WAYFARE_CODE_BAD_INPUT);
    wayfare_free(map);
}

int main(void) {
    null_handles();
    wrong_arguments();
    wrong_fleet_arguments();
    a_refused_option_changes_nothing();
    handles_outlive_their_map();
    a_buffer_keeps_its_answer_and_its_message();
    messages_spell_options_as_asked();
    warnings_wait_in_a_queue();
    return 0;
}
