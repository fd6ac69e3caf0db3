// toml++ parses configurations and prints them as TOML and JSON: a parser, with much code.
#include "../inputs.h"

#include <sstream>
#include <toml++/toml.h>

static std::string configuration()
{
    std::ostringstream text;
    for (int i = 0; i < 100; i++) {
        text << "[server." << random_word() << i << "] # " << random_word() << '\n';
        text << "port = " << random_below(65536) << "\nload = " << random_below(100) << ".25\n";
        text << "since = 20" << 10 + random_below(20) << "-03-14T09:26:53Z\nroles = [";
        for (uint32_t roles = random_below(6); roles > 0; roles--)
            text << '"' << random_word() << "\", ";
        text << "]\nlimits = { " << random_word() << " = true }\n";
    }
    return text.str();
}

int main(int argc, char **argv)
{
    size_t bytes = 0;
    for (int rounds = amount_of_work(argc, argv); rounds > 0; rounds--) {
        const toml::table table = toml::parse(configuration());
        std::ostringstream as_toml, as_json;
        as_toml << table;
        as_json << toml::json_formatter(table);
        require(toml::parse(as_toml.str()) == table, "the round trip");
        bytes += as_json.str().size();
    }
    printf("%zu\n", bytes);
}
