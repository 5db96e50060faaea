# kibitz-mpi is the program's own objects, with src/mpi in place of src/cli/single_process.c.
option(KIBITZ_MPI "Add the target kibitz-mpi (needs MPI)" OFF)
if(NOT KIBITZ_MPI)
    return()
endif()

find_package(MPI COMPONENTS C)
if(NOT MPI_C_FOUND)
    kibitz_missing(MPI "libopenmpi-dev openmpi-bin")
endif()

add_executable(kibitz-mpi EXCLUDE_FROM_ALL src/mpi/world.c
               "$<FILTER:$<TARGET_OBJECTS:kibitz>,EXCLUDE,/single_process\\.c>")
add_dependencies(kibitz-mpi kibitz)
target_link_libraries(kibitz-mpi PRIVATE "$<TARGET_PROPERTY:kibitz,LINK_LIBRARIES>" MPI::MPI_C)
set_target_properties(kibitz-mpi PROPERTIES COMPILE_WARNING_AS_ERROR ${KIBITZ_WERROR})
