//! Footwork's character in a project of its own. `docs/your-project.md` is the guide.

use footwork::Footwork;
use fyrox::{engine::executor::Executor, event_loop::EventLoop};

fn main() {
    let mut executor = Executor::new(EventLoop::new().ok());
    executor.add_plugin(Footwork::playing("data/level.rgs"));
    executor.run();
}
