// The conversions of C99, in the "C" locale and UTC.
#include <stdlib.h>
#include <time.h>

static const char *const DAYS[] = {"Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"};
static const char *const MONTHS[] = {"January", "February", "March",     "April",   "May",      "June",
                                     "July",    "August",   "September", "October", "November", "December"};

// What one conversion gives: the first `width` characters of a text, or else a number padded to `width`.
typedef struct {
  const char *text;
  int width;
  long number;
  char padding;
} Field;

static Field text(const char *characters, int most) { return (Field){.text = characters, .width = most}; }
static Field digits(long number, int width) { return (Field){.number = number, .width = width, .padding = '0'}; }

static int days_in(long year) { return year % 4 == 0 && (year % 100 != 0 || year % 400 == 0) ? 366 : 365; }

// An ISO 8601 week belongs to the year of its Thursday.
static int iso_week(const struct tm *date, long *year) {
  int thursday = date->tm_yday - (date->tm_wday + 6) % 7 + 3;
  if (thursday < 0)
    thursday += days_in(--*year);
  else if (thursday >= days_in(*year))
    thursday -= days_in((*year)++);
  return thursday / 7 + 1;
}

static Field convert(char conversion, const struct tm *date) {
  long year = date->tm_year + 1900L, iso_year = year;
  int week = iso_week(date, &iso_year);
  const char *day = (unsigned)date->tm_wday < 7 ? DAYS[date->tm_wday] : "?";
  const char *month = (unsigned)date->tm_mon < 12 ? MONTHS[date->tm_mon] : "?";
  switch (conversion) {
  case 'a': return text(day, 3);
  case 'A': return text(day, 9);
  case 'b':
  case 'h': return text(month, 3);
  case 'B': return text(month, 9);
  case 'C': return digits(year / 100, 2);
  case 'd': return digits(date->tm_mday, 2);
  case 'e': return (Field){.number = date->tm_mday, .width = 2, .padding = ' '};
  case 'g': return digits(iso_year % 100, 2);
  case 'G': return digits(iso_year, 1);
  case 'H': return digits(date->tm_hour, 2);
  case 'I': return digits((date->tm_hour + 11) % 12 + 1, 2);
  case 'j': return digits(date->tm_yday + 1, 3);
  case 'm': return digits(date->tm_mon + 1, 2);
  case 'M': return digits(date->tm_min, 2);
  case 'n': return text("\n", 1);
  case 'p': return text(date->tm_hour < 12 ? "AM" : "PM", 2);
  case 'S': return digits(date->tm_sec, 2);
  case 't': return text("\t", 1);
  case 'u': return digits((date->tm_wday + 6) % 7 + 1, 1);
  case 'U': return digits((date->tm_yday + 7 - date->tm_wday) / 7, 2);
  case 'V': return digits(week, 2);
  case 'w': return digits(date->tm_wday, 1);
  case 'W': return digits((date->tm_yday + 7 - (date->tm_wday + 6) % 7) / 7, 2);
  case 'y': return digits(year % 100, 2);
  case 'Y': return digits(year, 1);
  case 'z': return text("+0000", 5);
  case 'Z': return text("UTC", 3);
  case '%': return text("%", 1);
  default: return text("", 0);
  }
}

// The format that a conversion stands for, if it is made of others.
static const char *expansion_of(char conversion) {
  switch (conversion) {
  case 'c': return "%a %b %e %H:%M:%S %Y";
  case 'D':
  case 'x': return "%m/%d/%y";
  case 'F': return "%Y-%m-%d";
  case 'r': return "%I:%M:%S %p";
  case 'R': return "%H:%M";
  case 'T':
  case 'X': return "%H:%M:%S";
  default: return nullptr;
  }
}

// `length` goes on counting once the buffer is full.
typedef struct {
  char *buffer;
  size_t size, length;
} Output;

static void put(Output *output, char character) {
  if (output->length < output->size)
    output->buffer[output->length] = character;
  output->length++;
}

static void put_field(Output *output, Field field) {
  if (field.text) {
    for (int index = 0; index < field.width && field.text[index]; index++)
      put(output, field.text[index]);
    return;
  }
  if (field.number < 0)
    put(output, '-');
  long rest = labs(field.number), place = 1;
  for (; place * 10 <= rest; place *= 10)
    field.width--;
  while (--field.width > 0)
    put(output, field.padding);
  for (; place > 0; place /= 10)
    put(output, '0' + rest / place % 10);
}

[[gnu::weak, gnu::noinline]] size_t strftime(char *buffer, size_t size, const char *format, const struct tm *date) {
  Output output = {buffer, size, 0};
  // Expansions do not nest, so one place to return to is enough.
  const char *after_expansion = nullptr;
  while (*format || after_expansion) {
    if (!*format) {
      format = after_expansion;
      after_expansion = nullptr;
    } else if (*format != '%' || !format[1]) {
      put(&output, *format++);
    } else {
      bool has_modifier = (format[1] == 'E' || format[1] == 'O') && format[2];
      format += has_modifier ? 3 : 2;
      const char *expansion = expansion_of(format[-1]);
      if (expansion) {
        after_expansion = format;
        format = expansion;
      } else {
        put_field(&output, convert(format[-1], date));
      }
    }
  }
  put(&output, 0);
  return output.length <= size ? output.length - 1 : 0;
}
