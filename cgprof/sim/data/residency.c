#include "sim/data/residency.h"

#define BEFORE_FIRST_STAMP ((uint64_t)1 << 32) /* above the index of any way */

enum {
    DIGIT_BITS = 8,
    DIGITS = 1 << DIGIT_BITS
};

size_t residency_storage_size(const CacheGeometry *geometry)
{
    return geometry_lines(geometry) * (sizeof(Way) + 2 * sizeof(Member));
}

void residency_init(Residency *cache, const CacheGeometry *geometry, void *storage)
{
    SIM_ASSERT(geometry->line_size == DATA_LINE_SIZE);
    const uint64_t count = geometry_lines(geometry);
    Member *members = (Member *)((Way *)storage + count);
    *cache = (Residency){.ways = storage,
                         .line_count = count,
                         .now = BEFORE_FIRST_STAMP,
                         .set_mask = geometry_sets(geometry) - 1,
                         .ways_in_set = geometry->ways,
                         .members = members,
                         .spare_members = members + count};
    residency_empty(cache);
}

void residency_empty(Residency *cache)
{
    for (Way *way = cache->ways; way < cache->ways + cache->line_count; way++) {
        if (way->line != NULL)
            *way->line = way->stamp;
        *way = (Way){0};
    }
    cache->emptied_at = cache->horizon = cache->now;
    cache->member_count = 0;
    cache->next_victim = cache->line_count;
}

static uint64_t stamp_of(const Residency *cache, LineState line)
{
    const Way *way = residency_way(cache, line);
    return way != NULL ? way->stamp : line;
}

static void sort_by_digit(Residency *cache, unsigned shift)
{
    Member *const from = cache->members, *const to = cache->spare_members;
    const uint64_t count = cache->line_count, horizon = cache->horizon;
    uint32_t places[DIGITS + 1] = {0};
    for (uint64_t i = 0; i < count; i++)
        places[((from[i].stamp - horizon) >> shift) % DIGITS + 1]++;
    for (unsigned digit = 1; digit < DIGITS; digit++)
        places[digit] += places[digit - 1];
    for (uint64_t i = 0; i < count; i++)
        to[places[((from[i].stamp - horizon) >> shift) % DIGITS]++] = from[i];
    cache->members = to;
    cache->spare_members = from;
}

static void sort_members(Residency *cache)
{
    for (Member *member = cache->members; member < cache->members + cache->line_count; member++)
        member->stamp = stamp_of(cache, *member->line);
    for (unsigned shift = 0; shift < 64 && (cache->now - cache->horizon) >> shift != 0;
         shift += DIGIT_BITS)
        sort_by_digit(cache, shift);
    cache->next_victim = 0;
}

static Member *make_room_for_member(Residency *cache)
{
    if (cache->member_count < cache->line_count)
        return &cache->members[cache->member_count++];
    for (;;) {
        if (cache->next_victim == cache->line_count)
            sort_members(cache);
        Member *member = &cache->members[cache->next_victim++];
        if (member->stamp == stamp_of(cache, *member->line)) {
            cache->horizon = member->stamp;
            return member;
        }
    }
}

static Way *oldest_way(const Residency *cache, uint64_t line_number)
{
    Way *const set = &cache->ways[(line_number & cache->set_mask) * cache->ways_in_set];
    uint64_t oldest = 0, least = set->stamp;
    for (uint64_t i = 1; i < cache->ways_in_set; i++) {
        const uint64_t stamp = set[i].stamp;
        oldest = stamp < least ? i : oldest;
        least = stamp < least ? stamp : least;
    }
    return &set[oldest];
}

Visit residency_visit(Residency *cache, LineState *line, uint64_t line_number)
{
    const uint64_t stamp = stamp_of(cache, *line);
    const bool is_member = stamp > cache->horizon;
    if (!is_member)
        make_room_for_member(cache)->line = line;
    Way *way = residency_way(cache, *line);
    if (way != NULL) {
        way->stamp = ++cache->now;
        return (Visit){.way = way, .cause = CAUSE_NONE};
    }
    way = oldest_way(cache, line_number);
    const MissCause cause = is_member                    ? CAUSE_CONFLICT
                            : stamp <= cache->emptied_at ? CAUSE_COLD
                                                         : CAUSE_CAPACITY;
    const Visit visit = {way, cause, way->owner, way->number, way->used};
    if (way->line != NULL)
        *way->line = way->stamp;
    *way = (Way){.stamp = ++cache->now, .line = line, .number = (uint32_t)line_number};
    *line = (LineState)(way - cache->ways) + 1;
    return visit;
}
