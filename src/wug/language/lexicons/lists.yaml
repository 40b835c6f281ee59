# No name here is also a common word or a place (April, Will, Brown, Paris), since changing one could change the sense.
female_names: [Abigail, Adriana, Aisha, Alice, Alicia, Amanda, Amina, Amy, Ana, Angela, Anita, Ann, Anna, Anne, Ashley,
  Barbara, Beatrice, Betty, Brenda, Camila, Carla, Carmen, Caroline, Catherine, Chloe, Christina, Claire, Clara,
  Claudia, Cynthia, Deborah, Diana, Donna, Dorothy, Elena, Elizabeth, Ellen, Emily, Emma, Esther, Eva, Fatima, Fiona,
  Gabriela, Gloria, Hannah, Heather, Helen, Ingrid, Irene, Isabel, Jane, Janet, Jennifer, Jessica, Joan, Joanna, Judith,
  Julia, Julie, Karen, Kate, Katherine, Keisha, Kimberly, Laura, Lauren, Layla, Leah, Linda, Lisa, Louise, Lucy,
  Margaret, Maria, Marie, Martha, Mary, Maya, Megan, Melissa, Michelle, Monica, Nadia, Nancy, Naomi, Natalie, Natasha,
  Ngozi, Nicole, Nina, Olga, Olivia, Pamela, Patricia, Paula, Priya, Rachel, Rebecca, Rita, Ruth, Sally, Samantha,
  Sandra, Sara, Sarah, Sharon, Sofia, Sophie, Stephanie, Susan, Teresa, Valerie, Vanessa, Wendy, Yasmin, Zoe]

male_names: [Aaron, Adam, Ahmed, Alan, Albert, Alexander, Andrew, Anthony, Antonio, Arjun, Arthur, Benjamin, Bob,
  Brandon, Brian, Bruce, Carl, Carlos, Charles, Christopher, Colin, Daniel, David, Dennis, Derek, Diego, Dmitri, Donald,
  Douglas, Edward, Eric, Ethan, Felix, Fernando, Frederick, Gabriel, Gary, George, Gregory, Harold, Harry, Hassan,
  Henry, Hiroshi, Hugo, Ian, Ibrahim, Isaac, Ivan, Jack, Jacob, Jamal, James, Jason, Javier, Jeffrey, Jeremy, Jim, Joe,
  John, Jonathan, Jorge, Joseph, Joshua, Juan, Justin, Keith, Kenneth, Kevin, Kwame, Larry, Lars, Leonard, Liam, Louis,
  Lucas, Luis, Luke, Marco, Marcus, Mario, Martin, Matthew, Michael, Miguel, Mike, Mohammed, Nathan, Nicholas, Noah,
  Oliver, Omar, Oscar, Pablo, Patrick, Paul, Pedro, Peter, Philip, Pierre, Rahul, Ralph, Raymond, Richard, Robert,
  Roger, Ronald, Ryan, Samuel, Scott, Sean, Simon, Stephen, Steve, Steven, Thomas, Timothy, Tom, Victor, Vincent,
  Walter, William]

last_names: [Abbott, Adams, Adeyemi, Ali, Alvarez, Anderson, Armstrong, Bennett, Campbell, Carter, Castillo, Chan, Chen,
  Choi, Clark, Cohen, Collins, Cooper, Costa, Cruz, Davies, Davis, Diallo, Diaz, Dubois, Duncan, Edwards, Ellis, Evans,
  Ferguson, Fernandez, Fischer, Fitzgerald, Flores, Garcia, Gibson, Gomez, Gonzalez, Graham, Gupta, Haddad, Hansen,
  Harris, Hayes, Henderson, Hernandez, Hoffman, Hughes, Hussein, Ivanov, Jenkins, Jensen, Johnson, Jones, Kaplan,
  Kennedy, Khan, Kowalski, Kumar, Larsen, Lewis, Liu, Lopez, Martinez, Mendoza, Mensah, Meyer, Miller, Mitchell, Moore,
  Morales, Morris, Murphy, Myers, Nakamura, Nelson, Nguyen, Novak, Okafor, Olsen, Ortiz, Patel, Perez, Peterson, Petrov,
  Phillips, Rahman, Ramirez, Reyes, Reynolds, Richardson, Rivera, Roberts, Robinson, Rodriguez, Rogers, Romero, Rossi,
  Sanchez, Santos, Sato, Schmidt, Schneider, Sharma, Silva, Simmons, Singh, Smith, Stewart, Sullivan, Tanaka, Thompson,
  Torres, Tran, Turner, Wagner, Walsh, Wang, Watson, Weber, Williams, Wilson, Wong, Wright, Yamamoto, Yilmaz, Zhang]

cities: [Accra, Addis Ababa, Amsterdam, Ankara, Athens, Atlanta, Auckland, Baghdad, Baltimore, Bangkok, Barcelona,
  Beijing, Beirut, Belgrade, Berlin, Bogotá, Boston, Brussels, Bucharest, Budapest, Buenos Aires, Cairo, Cape Town,
  Caracas, Casablanca, Chicago, Copenhagen, Dakar, Dallas, Damascus, Delhi, Denver, Detroit, Dhaka, Dubai, Dublin,
  Edinburgh, Frankfurt, Geneva, Glasgow, Hamburg, Hanoi, Havana, Helsinki, Hong Kong, Houston, Istanbul, Jakarta,
  Johannesburg, Kabul, Kampala, Karachi, Kathmandu, Kinshasa, Kuala Lumpur, Kyiv, Kyoto, Lagos, Las Vegas, Lima,
  Lisbon, Liverpool, London, Los Angeles, Madrid, Manchester, Manila, Melbourne, Mexico City, Miami, Milan, Montreal,
  Moscow, Mumbai, Munich, Nairobi, Naples, New Delhi, New Orleans, New York, New York City, Osaka, Oslo, Ottawa, Paris,
  Philadelphia, Prague, Quito, Rio de Janeiro, Riyadh, Rome, San Diego, San Francisco, Santiago, São Paulo, Seattle,
  Seoul, Shanghai, Stockholm, Sydney, Taipei, Tehran, Tokyo, Toronto, Tunis, Vancouver, Venice, Vienna, Warsaw, Zurich]

# Only countries that take no article, so that one can stand in for another.
countries: [Afghanistan, Albania, Algeria, Angola, Argentina, Armenia, Australia, Austria, Bangladesh, Belgium, Bolivia,
  Brazil, Bulgaria, Cambodia, Cameroon, Canada, Chile, China, Colombia, Costa Rica, Croatia, Cuba, Denmark, Ecuador,
  Egypt, England, Estonia, Ethiopia, Finland, France, Germany, Ghana, Greece, Guatemala, Haiti, Honduras, Hungary,
  Iceland, India, Indonesia, Iran, Iraq, Ireland, Israel, Italy, Jamaica, Japan, Kazakhstan, Kenya, Latvia, Lebanon,
  Libya, Lithuania, Madagascar, Malaysia, Mali, Mexico, Mongolia, Morocco, Mozambique, Myanmar, Nepal, New Zealand,
  Nicaragua, Nigeria, North Korea, Norway, Pakistan, Panama, Paraguay, Peru, Poland, Portugal, Qatar, Romania, Russia,
  Rwanda, Saudi Arabia, Scotland, Senegal, Serbia, Slovakia, Somalia, South Africa, South Korea, Spain, Sri Lanka,
  Sudan, Sweden, Switzerland, Syria, Tanzania, Thailand, Tunisia, Uganda, Ukraine, Uruguay, Uzbekistan, Venezuela,
  Vietnam, Yemen, Zambia, Zimbabwe]

nationalities: [Afghan, Albanian, Algerian, American, Argentine, Australian, Austrian, Bangladeshi, Belgian, Bolivian,
  Brazilian, British, Bulgarian, Cambodian, Canadian, Chilean, Chinese, Colombian, Croatian, Cuban, Czech, Danish,
  Dutch, Egyptian, Ethiopian, Filipino, Finnish, French, German, Ghanaian, Greek, Haitian, Hungarian, Indian,
  Indonesian, Iranian, Iraqi, Irish, Israeli, Italian, Jamaican, Japanese, Kenyan, Korean, Lebanese, Libyan, Malaysian,
  Mexican, Moroccan, Nepali, Nigerian, Norwegian, Pakistani, Palestinian, Peruvian, Polish, Portuguese, Romanian,
  Russian, Saudi, Senegalese, Serbian, Somali, Spanish, Sudanese, Swedish, Swiss, Syrian, Thai, Tunisian, Turkish,
  Ugandan, Ukrainian, Venezuelan, Vietnamese, Yemeni]

# Each makes its plural with -s.
professions: [accountant, actor, analyst, architect, artist, baker, banker, barber, biologist, builder, butcher,
  carpenter, cashier, chef, chemist, cleaner, clerk, dancer, dentist, designer, doctor, driver, economist, editor,
  electrician, engineer, farmer, firefighter, florist, gardener, hairdresser, historian, interpreter, janitor,
  journalist, judge, lawyer, librarian, manager, mechanic, musician, nurse, optician, painter, paramedic, pharmacist,
  photographer, pilot, plumber, professor, programmer, receptionist, sailor, scientist, singer, soldier, surgeon,
  tailor, teacher, therapist, translator, veterinarian, welder, writer]

# Adjectives, as in "a Buddhist doctor".
religions: [agnostic, atheist, Buddhist, Catholic, Christian, Hindu, Jain, Jewish, Mormon, Muslim, Protestant, Sikh]
