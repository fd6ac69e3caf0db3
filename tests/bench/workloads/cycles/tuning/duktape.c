/* The JavaScript engine Duktape: an interpreter, with much code. */
#include "../inputs.h"

#include <duktape.h>

static const char SCRIPT[] =
    "(function (rounds) {"
    "  var seed = 1, total = 0;"
    "  function random(n) { seed = seed * 16807 % 2147483647; return seed % n; }"
    "  function Order(id) { this.id = id; this.customer = 'c' + random(40); this.price = "
    "random(900) / 4; }"
    "  Order.prototype.tax = function () { return this.price > 100 ? this.price * 0.2 : 0; };"
    "  function fibonacci(n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }"
    "  while (rounds-- > 0) {"
    "    var orders = [], sums = {};"
    "    for (var i = 0; i < 150; i++) orders.push(new Order(i));"
    "    orders.sort(function (a, b) { return a.price - b.price; });"
    "    orders.forEach(function (o) { sums[o.customer] = (sums[o.customer] || 0) + o.tax(); });"
    "    var text = JSON.stringify(sums);"
    "    total += Object.keys(JSON.parse(text)).length + text.replace(/c(\\d+)/g, "
    "'$1').split(',').length;"
    "    total += fibonacci(15);"
    "  }"
    "  return total;"
    "})";

int main(int argc, char **argv)
{
    duk_context *context = duk_create_heap_default();
    duk_eval_string(context, SCRIPT);
    duk_push_int(context, amount_of_work(argc, argv));
    duk_call(context, 1);
    puts(duk_to_string(context, -1));
    duk_destroy_heap(context);
    return 0;
}
