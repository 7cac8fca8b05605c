//! The library as the web page in `web/` calls it. Each function converts its arguments, makes one request, and converts
//! the answer. Rows and columns count from 1, and an error is a message for the user.

mod board;
mod check;
mod explore;
mod play;
mod watch;
mod wording;
mod work;
