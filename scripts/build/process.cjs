// Importing node:process reads its title, which crashes Node on Windows where the console has none.
module.exports = process;
