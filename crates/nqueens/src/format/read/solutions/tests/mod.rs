mod damaged;
mod examples;
mod styles;
