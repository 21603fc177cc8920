/** Slips that are never a word, each before its correction. */
export const MISSPELLINGS = new Map(
  `accomodate:accommodate accross:across acheive:achieve adress:address algoritm:algorithm
  architecure:architecture arguement:argument availabe:available availible:available
  avaliable:available bandwith:bandwidth becuase:because begining:beginning benchamrk:benchmark
  benchmakr:benchmark capabilites:capabilities chekpoint:checkpoint comand:command
  compatability:compatibility compatable:compatible concurency:concurrency configuraiton:configuration
  configuation:configuration defualt:default definately:definitely dependancies:dependencies
  dependancy:dependency deploymnet:deployment depolyment:deployment diffrent:different
  efficent:efficient enviroment:environment enviornment:environment exmaple:example existant:existent
  folowing:following follwing:following fucntion:function hardward:hardware hardwares:hardware
  independant:independent inferance:inference infernce:inference initalize:initialize
  instaled:installed intallation:installation langauge:language lastest:latest latancy:latency
  lauch:launch lenght:length libary:library maintainance:maintenance memeory:memory
  neccessary:necessary necesary:necessary occured:occurred occurence:occurrence optmized:optimized
  ouput:output overriden:overridden paralell:parallel parallellism:parallelism
  paralellism:parallelism parrallel:parallel paramter:parameter paramters:parameters
  perfomance:performance performace:performance preformance:performance prefered:preferred
  quantizaton:quantization quantiztion:quantization reasonning:reasoning reccomend:recommend
  reccomended:recommended recieve:receive recieved:received recieves:receives recomend:recommend
  recomended:recommended recommanded:recommended refered:referred reponse:response
  requirment:requirement requirments:requirements responce:response retreive:retrieve
  seperate:separate seperated:separated seperately:separately similiar:similar
  specifiy:specify speculaitve:speculative succesful:successful succesfully:successfully
  sucessfully:successfully suport:support suported:supported suports:supports teh:the
  threshhold:threshold thier:their throughtput:throughput throuput:throughput thoughput:throughput
  troughput:throughput transfered:transferred untill:until usefull:useful wich:which
  wieghts:weights writting:writing`
    .split(/\s+/)
    .map((pair) => pair.split(":") as [string, string]),
);
