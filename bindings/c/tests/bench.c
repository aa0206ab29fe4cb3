// Times a query of one step, which is nearly all overhead.

#include <stdio.h>
#include <time.h>
#include <wayfare.h>

int main(void) {
    const wayfare_point from = {0, 0, 0}, to = {1, 0, 0};
    const wayfare_answer *answer = NULL;
    wayfare_map *map = NULL;
    if (wayfare_map_from_chars("..", 2, 2, 1, &map)) return 1;
    const clock_t began = clock();
    for (int call = 0; call < 1000000; call++) {
        if (wayfare_path(map, from, to, NULL, &answer)) return 1;
    }
    printf("A query of one step: %.2f µs\n", (double)(clock() - began) / CLOCKS_PER_SEC);
    wayfare_free(map);
    return 0;
}
