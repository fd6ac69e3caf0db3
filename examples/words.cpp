// Counts the different words in a generated text, in a way that looks harmless.
#include <algorithm>
#include <cstdio>
#include <string>
#include <vector>

static std::string word_at(int position)
{
    return "word number " + std::to_string(position * 7919 % 2003);
}

int main()
{
    std::vector<std::string> seen;
    for (int position = 0; position < 10000; position++) {
        const std::string word = word_at(position);
        if (std::find(seen.begin(), seen.end(), word) == seen.end())
            seen.push_back(word);
    }
    std::sort(seen.begin(), seen.end());
    std::printf("%zu words, of which the first is '%s'\n", seen.size(), seen.front().c_str());
}
