#include "options/date.h"

enum {
    FIRST_YEAR = 1970,
    LAST_YEAR = 2099, /* until then, every fourth year is a leap year */
    DAY = 24 * 60 * 60
};

static UInt days_of_month(UInt year, UInt month)
{
    static const UChar days[] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    return days[month - 1] + (month == 2 && year % 4 == 0);
}

static ULong start_of_month(UInt year, UInt month)
{
    ULong days = (year - FIRST_YEAR) * 365 + (year - FIRST_YEAR + 1) / 4;
    while (--month > 0)
        days += days_of_month(year, month);
    return days * DAY;
}

/* A field is a separator from the given ones, if any are, and then a fixed number of digits. */
static Bool read_field(const HChar **text, const HChar *separators, UInt digits, UInt *value)
{
    const HChar *next = *text;
    if (separators[0] != '\0' && (*next == '\0' || VG_(strchr)(separators, *next++) == NULL))
        return False;
    for (*value = 0; digits > 0; digits--, next++) {
        if (!VG_(isdigit)(*next))
            return False;
        *value = *value * 10 + (*next - '0');
    }
    *text = next;
    return True;
}

static Bool read_calendar(const HChar *text, ULong *seconds)
{
    UInt year, month, day, hour = 0, minute = 0, second = 0;
    if (!read_field(&text, "", 4, &year) || !read_field(&text, "-", 2, &month) ||
        !read_field(&text, "-", 2, &day))
        return False;
    if (read_field(&text, "T ", 2, &hour)) {
        if (!read_field(&text, ":", 2, &minute))
            return False;
        read_field(&text, ":", 2, &second);
        text += *text == 'Z';
    }
    if (*text != '\0' || year < FIRST_YEAR || month < 1 || month > 12 || day < 1 ||
        day > days_of_month(year, month) || hour > 23 || minute > 59 || second > 59)
        return False;
    *seconds =
        start_of_month(year, month) + (((day - 1) * 24ULL + hour) * 60 + minute) * 60 + second;
    return True;
}

static Bool read_seconds(const HChar *text, ULong *seconds)
{
    HChar *end;
    text += *text == '@';
    *seconds = VG_(strtoull10)(text, &end);
    return VG_(isdigit)(*text) && *end == '\0' && end - text <= 10;
}

const HChar *date_parse(const HChar *text, ULong *seconds)
{
    if (VG_(strcmp)(text, DATE_NOW) == 0) {
        /* The end of this second, so that nothing that has been made is from the future. */
        struct vki_timespec now;
        VG_(clock_gettime)(&now, VKI_CLOCK_REALTIME);
        *seconds = now.tv_sec + 1;
        return NULL;
    }
    return (read_calendar(text, seconds) || read_seconds(text, seconds)) &&
                   *seconds < start_of_month(LAST_YEAR + 1, 1)
               ? NULL
               : "the value must be a time in UTC from 1970 to 2099, such as 2030-01-31, "
                 "2030-01-31T12:00:00 or @1900000000, or now";
}
