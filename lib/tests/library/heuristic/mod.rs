mod annealing;
mod beam_search;
mod deadline;
