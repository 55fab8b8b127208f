// Reads a play, numbers each speaker's speeches in a copy, writes the copy, and
// reads it back.

#include <cstdio>
#include <map>
#include <string>
#include <tinyxml2.h>

using namespace tinyxml2;

static void number(XMLElement &Element, std::map<std::string, int> &Speeches) {
  if (XMLElement *Speaker = Element.FirstChildElement("SPEAKER")) {
    Element.SetAttribute("speaker", Speaker->GetText());
    Element.SetAttribute("number", ++Speeches[Speaker->GetText()]);
    Element.DeleteChild(Speaker);
  }
  for (XMLElement *Child = Element.FirstChildElement(); Child;
       Child = Child->NextSiblingElement())
    number(*Child, Speeches);
}

struct LineCounter : XMLVisitor {
  std::map<std::string, int> Lines;

  bool VisitEnter(const XMLElement &Element, const XMLAttribute *) override {
    if (XMLUtil::StringEqual(Element.Name(), "LINE"))
      ++Lines[Element.Parent()->ToElement()->Attribute("speaker")];
    return true;
  }
};

int main(int argc, char **argv) {
  XMLDocument Play, Copy, Reread;
  if (argc != 2 || Play.LoadFile(argv[1]))
    return 1;
  Play.DeepCopy(&Copy);
  std::map<std::string, int> Speeches;
  number(*Copy.RootElement(), Speeches);
  if (Copy.SaveFile("edited.xml") || Reread.LoadFile("edited.xml"))
    return 1;
  LineCounter Counter;
  Reread.Accept(&Counter);
  for (const auto &[Speaker, Lines] : Counter.Lines)
    std::printf("%s: %d speeches, %d lines\n", Speaker.c_str(),
                Speeches[Speaker], Lines);
  return 0;
}
