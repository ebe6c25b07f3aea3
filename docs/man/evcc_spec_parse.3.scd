evcc_spec_parse(3)

# NAME

evcc_spec_parse, evcc_spec_start, evcc_spec_add, evcc_spec_print,
evcc_encode_spec - specs as data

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
```

# DESCRIPTION

*evcc_spec_parse*() splits a spec into its PMU, name and terms, with no table
at hand. The result points into _text_. It returns 0, or *EVCC_BAD_SPEC* for
more than *EVCC_MAX_TERMS* terms.

*evcc_spec_start*() makes a spec of a name alone, and *evcc_spec_add*() adds a
term to it. Both are inline. *evcc_spec_print*() writes a
spec as *snprintf*(3) does.

*evcc_encode_spec*() is *evcc_encode*(3) for such a spec.

# SEE ALSO

*evcc_encode*(3), *evcc-specs*(7)
