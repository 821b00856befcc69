#include <lab/lab.h>
#include <wakelings/list.h>
#include <wakelings/random.h>

enum { ITEMS = 6 };

typedef struct {
    int stamp; // when it was pushed, or zero if it is not in the list
    WkLink link;
} Item;

static void expect_in_order(const WkList *list, int count) {
    int stamp = 0;
    const WkLink *previous = NULL;
    for (WkLink *link = list->first; link != NULL; previous = link, link = link->next, count--) {
        const Item *item = WK_LIST_ITEM(link, Item, link);
        EXPECT(item->stamp > stamp && link->previous == previous, "the list is out of order");
        stamp = item->stamp;
    }
    EXPECT(count == 0 && list->last == previous, "the list ends in the wrong place");
}

TEST(a_zeroed_list_is_empty) {
    WkList list = {0};
    EXPECT(wk_list_is_empty(&list), "it is not empty");
    EXPECT(WK_LIST_ITEM(wk_list_pop(&list), Item, link) == NULL, "a pop gave an item");
}

TEST(random_pushes_and_removals_keep_the_order) {
    wk_random_seed(1);
    WkList list = {0};
    Item items[ITEMS] = {0};
    for (int step = 1, count = 0; step <= 2000; step++) {
        Item *item = &items[wk_random_below(ITEMS)];
        EXPECT_EQ(wk_list_holds(&list, &item->link), item->stamp != 0, "wk_list_holds");
        if (item->stamp == 0) {
            wk_list_push(&list, &item->link);
        } else {
            wk_list_remove(&list, &item->link);
        }
        count += item->stamp == 0 ? 1 : -1;
        item->stamp = item->stamp == 0 ? step : 0;
        expect_in_order(&list, count);
    }
}
