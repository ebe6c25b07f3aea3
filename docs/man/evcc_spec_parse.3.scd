evcc_spec_parse(3)

# NAME

evcc_spec_parse, evcc_spec_start, evcc_spec_add, evcc_spec_print,
evcc_encode_spec, evcc_list_next, evcc_list_print - specs as data

# SYNOPSIS

```
#include <evcc/spec.h>

int evcc_spec_parse(const char *text, struct evcc_spec *spec);
void evcc_spec_start(struct evcc_spec *spec, const char *name,
    size_t length);
void evcc_spec_add(struct evcc_spec *spec, const char *name,
    enum evcc_term_form form, uint64_t value);
size_t evcc_spec_print(const struct evcc_spec *spec, char *text,
    size_t size);
int evcc_encode_spec(const struct evcc_cpu *cpu,
    const struct evcc_spec *spec, unsigned flags,
    struct evcc_encoding *encoding);
bool evcc_list_next(struct evcc_list *list);
size_t evcc_list_print(const struct evcc_list *list, char *text,
    size_t size);
```

# DESCRIPTION

*evcc_spec_parse*() splits a spec into its PMU, name and terms, with no table
at hand. The result points into _text_. It returns 0, or *EVCC_BAD_SPEC* for
more than *EVCC_MAX_TERMS* terms.

With slashes, _pmu_ is what stands before them, which may be an event's name,
and _name_ is empty. The first _inner_count_ terms stood between the slashes,
and the last _group_count_ after a closing brace. _model_ is libpfm4's prefix,
or null. Set _table_only_ to refuse names that are not the table's own, such as
cycles.

*evcc_spec_start*() makes a spec of a name alone, and *evcc_spec_add*() adds a
term to it. Both are inline. *evcc_spec_print*() writes a
spec as *snprintf*(3) does.

*evcc_encode_spec*() is *evcc_encode*(3) for such a spec.

*evcc_list_next*() steps through a list such as "a,{b,c}:u". Start with _rest_
pointing at the text and all else 0. Each step sets _event_ and _length_, which
point into the text, and _in_group_ and _leads_group_. It returns false after
the last event, and at a fault in the braces, which _fault_ then describes.

*evcc_list_print*() writes that event as a spec with its group's modifiers,
such as "{b}:u", as *snprintf*(3) does. *evcc_encode*(3) takes the result.

# NOTES

A file from plain *evcc --standalone* defines the last two only if it is
compiled with *-DEVCC_DIALECTS=1*.

# SEE ALSO

*evcc_encode*(3), *evcc-specs*(7)
