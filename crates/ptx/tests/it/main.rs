mod judging;
mod reading;
mod tables;
