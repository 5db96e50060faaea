# An app's own project, which knows Kibitz only as an installed package.
cmake_minimum_required(VERSION 3.16)
project(app C)

find_package(kibitz 0.1 REQUIRED)
add_executable(with_shared play.c)
target_link_libraries(with_shared PRIVATE kibitz::kibitz)
add_executable(with_static play.c)
target_link_libraries(with_static PRIVATE kibitz::static)
add_executable(all_static play.c)
target_link_libraries(all_static PRIVATE kibitz::static -static)
