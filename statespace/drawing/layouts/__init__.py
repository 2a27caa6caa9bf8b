"""Each layout turns a scene, a solution or a sweep into shapes on a sheet."""
