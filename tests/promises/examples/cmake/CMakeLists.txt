cmake_minimum_required(VERSION 3.20)
project(encode C)

find_package(evcc 0.1 REQUIRED)
set(EVENTS "${EVCC_EVENTS_DIR}" CACHE PATH "The event files to compile")

evcc_add_tables(tables INPUTS "${EVENTS}" OPTIONS --no-descriptions)
add_executable(encode ../encode.c)
target_link_libraries(encode PRIVATE tables)
