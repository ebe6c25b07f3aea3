project('encode', 'c', meson_version: '>= 0.58')

library = dependency('evcc')
evcc = find_program(meson.is_cross_build() ? 'evcc' : library.get_variable('evcc'), native: true)

# An absolute path, since evcc runs in the build directory.
events = get_option('events') != '' ? get_option('events') : library.get_variable('eventsdir')
events = meson.current_source_dir() / events

tables = custom_target('tables',
  output: 'tables.c',
  depfile: 'tables.c.d',
  command: [evcc, events, '--no-descriptions', '-o', '@OUTPUT@', '--depfile', '@DEPFILE@'])

executable('encode', '../encode.c', tables, dependencies: library)
