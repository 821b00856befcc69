#include "09-locks/ledger.h"

#include "requests.h"

// A sale that is waiting for a ledger that the test holds.
typedef struct {
    Ledger ledger;
    WkPermit held;
    WkOneshotSender(WkUnit) customer;
    Sale sale;
    LabWaker *task;
} Shop;

static void open_shop(Shop *shop) {
    *shop = (Shop){.ledger = {.mutex = WK_MUTEX_INIT}, .task = lab_waker("sale")};
    shop->held = wk_mutex_try_lock(&shop->ledger.mutex);
    WkOneshot(WkUnit) walk_out = wk_oneshot(WkUnit);
    shop->customer = walk_out.sender;
    shop->sale = ledger_sale(&shop->ledger, walk_out.receiver);
    EXPECT_PENDING(&shop->sale.future, shop->task);
}

static void walk_out(Shop *shop) {
    lab_note("the customer walks out");
    wk_oneshot_send(&shop->customer, (WkUnit){});
    EXPECT_AS("two-holders", lab_poll(&shop->sale.future, shop->task) == WK_PENDING,
              "the sale ended while somebody else held the ledger");
}

static void close_shop(Shop *shop, int sold, int lost) {
    wk_drop(&shop->sale.future);
    wk_oneshot_sender_drop(&shop->customer);
    wk_permit_release(&shop->held);
    EXPECT_EQ(shop->ledger.sold, sold, "the number of sales made");
    EXPECT_EQ(shop->ledger.lost, lost, "the number of sales lost");
    EXPECT_AS("kept-permit", wk_permit_is_held(wk_mutex_try_lock(&shop->ledger.mutex)),
              "the sale has ended, and the ledger is still locked");
}

TEST(a_sale_is_recorded_when_the_ledger_comes_free) {
    Shop shop;
    open_shop(&shop);
    wk_permit_release(&shop.held);
    EXPECT_READY(&shop.sale.future, shop.task);
    close_shop(&shop, 1, 0);
}

TEST(a_customer_who_walks_out_is_recorded_when_the_ledger_comes_free) {
    Shop shop;
    open_shop(&shop);
    walk_out(&shop);
    lab_note("releases the ledger");
    wk_permit_release(&shop.held);
    EXPECT_AS("idle-request", lab_poll(&shop.sale.future, shop.task) == WK_READY,
              "nobody is using the ledger, and the sale is still waiting for it");
    close_shop(&shop, 0, 1);
}

TEST(a_sale_may_be_cancelled_at_any_point) {
    Shop shop;
    open_shop(&shop);
    if (lab_choose(2) == 1) walk_out(&shop);
    if (lab_choose(2) == 1) wk_permit_release(&shop.held);
    close_shop(&shop, 0, 0);
}
