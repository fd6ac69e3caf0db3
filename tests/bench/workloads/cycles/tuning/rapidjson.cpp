// RapidJSON writes, parses and pretty-prints documents.
#include "../inputs.h"

#include <rapidjson/document.h>
#include <rapidjson/prettywriter.h>

static void write_orders(rapidjson::StringBuffer &text)
{
    rapidjson::Writer<rapidjson::StringBuffer> writer(text);
    writer.StartArray();
    for (int i = 0; i < 1000; i++) {
        writer.StartObject();
        writer.Key("id");
        writer.Uint(random_below(1U << random_below(30)));
        writer.Key("price");
        writer.Double(random_below(100000) / 100.0);
        writer.Key(random_word());
        writer.Bool(random_below(2) != 0);
        writer.Key("tags");
        writer.StartArray();
        for (uint32_t tags = random_below(6); tags > 0; tags--)
            writer.String(random_word());
        writer.EndArray();
        writer.EndObject();
    }
    writer.EndArray();
}

int main(int argc, char **argv)
{
    size_t bytes = 0;
    for (int rounds = amount_of_work(argc, argv); rounds > 0; rounds--) {
        rapidjson::StringBuffer text, pretty;
        write_orders(text);
        rapidjson::Document first, second;
        require(!first.Parse(text.GetString()).HasParseError(), "parsing");
        rapidjson::PrettyWriter<rapidjson::StringBuffer> writer(pretty);
        first.Accept(writer);
        require(!second.Parse(pretty.GetString()).HasParseError(), "parsing again");
        bytes += pretty.GetSize() + (first == second);
    }
    printf("%zu\n", bytes);
}
